/** @file Animations that leave no mark, so that any of them may be hurried or cut short. */

/** @typedef {{x: number, y: number}} Point */

/** The share of its route after which a thing that is sent begins to fade. */
const FADES_FROM = 0.85;

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The transform that puts at one point what is drawn at another.
 * @param {Point} to
 * @param {Point} from
 */
export function shift(to, from = { x: 0, y: 0 }) {
  return `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
}

/** All times are in milliseconds from now. */
export class Animator {
  #stage;
  /** @type {Set<Animation>} */
  #running = new Set();

  /** @param {Element} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** When the last animation will end. */
  get end() {
    const ends = [...this.#running].map(
      ({ effect, currentTime, playbackRate }) =>
        (Number(effect?.getComputedTiming().endTime) - Number(currentTime)) / playbackRate,
    );
    return Math.max(0, ...ends);
  }

  /** @param {number} deadline */
  hurry(deadline) {
    const haste = this.end / deadline;
    if (haste > 1) for (const animation of this.#running) animation.playbackRate *= haste;
  }

  finish() {
    for (const animation of this.#running) animation.finish();
  }

  /**
   * Bring an element from some other look to its own.
   * @param {Element} element
   * @param {Keyframe} look
   * @param {number} delay
   * @param {number} duration
   */
  from(element, look, delay, duration) {
    this.run(element, [{ ...look, offset: 0 }], { delay, duration, easing: "ease-out" });
  }

  /**
   * Give an element some other look for a time.
   * @param {Element} element
   * @param {Keyframe} look
   * @param {number} duration
   */
  hold(element, look, duration) {
    this.run(element, [look, look], { duration });
  }

  /**
   * Give an element an attribute for a time, by which the stylesheet gives it another look.
   * @param {Element} element
   * @param {string} name
   * @param {string} value
   * @param {number} duration
   */
  mark(element, name, value, duration) {
    const timer = this.run(element, [], { duration });
    if (timer) element.setAttribute(name, value);
    timer?.addEventListener("finish", () => element.removeAttribute(name));
  }

  /**
   * Put an element on the stage, move it along a route, and take it away.
   * @param {Element} element
   * @param {Point[]} route
   * @param {number} delay
   * @param {number} duration
   */
  send(element, route, delay, duration) {
    element.classList.add("moving");
    const last = route.length - 1;
    const frames = [
      ...route.map((point, index) => ({
        offset: index / last,
        transform: shift(point),
        opacity: index < last ? 1 : 0,
        easing: "ease-in-out",
      })),
      { offset: FADES_FROM, opacity: 1 },
    ].sort((a, b) => a.offset - b.offset);
    lend(element, this.#stage, this.run(element, frames, { delay, duration }));
  }

  /**
   * Show a copy of what was there before, for a time.
   * @param {Element} copy
   * @param {Element} original
   * @param {number} duration
   */
  linger(copy, original, duration) {
    lend(copy, original.parentElement, this.run(copy, { opacity: [1, 1] }, { duration }));
  }

  /**
   * @param {Element} element
   * @param {Keyframe[] | PropertyIndexedKeyframes} frames
   * @param {KeyframeAnimationOptions} timing
   */
  run(element, frames, timing) {
    if (prefersStillness.matches) return;
    const animation = element.animate(frames, { fill: "backwards", ...timing });
    this.#running.add(animation);
    animation.addEventListener("finish", () => this.#running.delete(animation));
    return animation;
  }
}

/**
 * Add an element for as long as its animation runs, if it has one.
 * @param {Element} element
 * @param {Element | null} parent
 * @param {Animation | undefined} animation
 */
function lend(element, parent, animation) {
  if (!animation) return;
  element.setAttribute("aria-hidden", "true");
  parent?.append(element);
  animation.addEventListener("finish", () => element.remove());
}
