"""The messages of a PokerTH login: who the client is, its proof, and then its avatar."""

from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.avatars import Upload
from pokernet.protocols.pokerth.client import Client
from pokernet.protocols.pokerth.codes import ErrorReason, Login
from pokernet.protocols.pokerth.talk import bot_chat
from pokernet.room.requests import (
    Challenge,
    Credentials,
    Guest,
    Nick,
    Password,
    Reason,
    Refusal,
    Token,
    bad_credentials,
)
from pokernet.room.views import Image, PlayerKind, stands_for

_AVATAR_REQUEST_ID = 1
_SEAT_IS_KEPT = (
    "You are {name} for now, because a seat is being kept under your name. If it is yours, type"
    " /claim {wanted} and the others at its table can give it back."
)


class LoginExchange:
    """One login. Each step asks the client for more, or ends in the client's ``welcome``."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._service = client.service
        self._init: m.Init | None = None
        self._challenge: Challenge | None = None
        self._credentials: Credentials | None = None
        self._upload: Upload | None = None

    async def hear(self, message: m.Message) -> None:
        init, credentials, upload = self._init, self._credentials, self._upload
        match message:
            case m.Init() if init is None:
                self._init = message
                await self._identify(message)
            case m.AuthResponse(response) if init and self._challenge:
                challenge, self._challenge = self._challenge, None
                verdict, proven = self._service.accounts.finish_scram(challenge, _text(response))
                self._client.say(m.AuthVerification(verdict.encode()))
                await self._fetch_avatar(init, proven)
            case m.AvatarHeader() if init and init.avatar_hash and credentials and not upload:
                self._upload = Upload(init.avatar_hash, message)
            case m.AvatarData(block=block) if upload:
                upload.add(block)
            case m.AvatarEnd() if init and credentials and upload:
                await self._enter_with_upload(init, credentials, upload)
            case m.UnknownAvatar() if init and credentials:
                await self._enter(init, credentials, None)
            case m.ResetTimeout():
                pass
            case _:
                raise Refusal(Reason.NOT_LOGGED_IN, "That message has no place in a login")

    async def _identify(self, init: m.Init) -> None:
        client = self._client
        if init.version.major != client.dialect.protocol_version.major:
            client.say(m.Error(ErrorReason.VERSION_NOT_SUPPORTED))
            client.close()
        elif init.login is not Login.AUTHENTICATED:
            await self._fetch_avatar(init, self._without_password(init))
        elif init.nick is None:
            first = _text(init.user_data)
            self._challenge = await self._service.accounts.begin_scram(client.address, first)
            if len(challenge := self._challenge.text.encode()) > m.MAX_BLOCK_BYTES:
                raise Refusal(Reason.BAD_CREDENTIALS, "The client's nonce is too long")
            client.say(m.AuthChallenge(challenge))
        else:
            # A 2.x client has sent the password itself, so refusing it would protect nothing.
            await self._fetch_avatar(init, Password(init.nick, _text(init.user_data)))

    def _without_password(self, init: m.Init) -> Credentials:
        """Credentials for a nick or guest. Its saved session id may be from any earlier login."""
        nick, is_guest = init.nick or "", init.login is Login.GUEST
        known = self._service.directory.by_token(init.session_id) if init.session_id else None
        if init.session_id and known and (known.connection or known.is_seated):
            # The client makes up a new name for a guest each time.
            if known.kind is PlayerKind.GUEST and is_guest:
                return Token(init.session_id)
            if known.kind is PlayerKind.NICK and stands_for(known.name, nick):
                return Token(init.session_id)
        if is_guest:
            return Guest(nick)
        # A client goes on showing the name that it asked for, so it is numbered only as a last
        # resort: the browser client keeps no session id, and a reload would lock it out.
        return Nick(nick, exact=not self._service.logins.names.is_kept_for_absent_nick(nick))

    async def _fetch_avatar(self, init: m.Init, credentials: Credentials) -> None:
        md5, avatars = init.avatar_hash, self._service.avatars
        image = await avatars.find(md5) if md5 else None
        if md5 is None or image is not None:
            await self._enter(init, credentials, image)
            return
        try:
            avatars.allow_upload(self._client.address)
        except Refusal as refusal:
            await self._enter_without_avatar(init, credentials, refusal)
        else:
            self._credentials = credentials
            self._client.say(m.AvatarRequest(_AVATAR_REQUEST_ID, md5))

    async def _enter_with_upload(
        self, init: m.Init, credentials: Credentials, upload: Upload
    ) -> None:
        try:
            image = upload.image()
        except Refusal as refusal:
            await self._enter_without_avatar(init, credentials, refusal)
        else:
            await self._enter(init, credentials, image)
            self._service.avatars.keep(image)

    async def _enter_without_avatar(
        self, init: m.Init, credentials: Credentials, why: Refusal
    ) -> None:
        await self._enter(init, credentials, None)
        self._client.say(*bot_chat(f"Your avatar is not shown. {why.message}."))

    async def _enter(self, init: m.Init, credentials: Credentials, image: Image | None) -> None:
        if isinstance(credentials, Token):
            self._client.trust_with_token()
        granted = await self._service.logins.log_in(
            self._client,
            credentials,
            server_password=init.server_password,
            avatar=image.avatar if image else None,
        )
        self._client.welcome(granted)
        if isinstance(credentials, Nick) and not credentials.exact:
            told = _SEAT_IS_KEPT.format(name=granted.player.name, wanted=credentials.name)
            self._client.say(*bot_chat(told))


def _text(data: bytes | None) -> str:
    try:
        return (data or b"").decode()
    except UnicodeDecodeError:
        raise bad_credentials() from None
