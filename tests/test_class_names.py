"""A class's name has one sense, so that a search for it finds one thing."""

import re
from collections import defaultdict
from pathlib import Path

import pokernet

PACKAGE = Path(pokernet.__file__).parent
# Their classes are named as they are on a wire or in the kit's manual.
NAMED_FOR_OTHERS = re.compile(
    r"protocols/web/(wire|commands/|tournaments)|protocols/pokerth/(messages|codes)"
    r"|cli/viewed_hands|bots/(playing|state)"
)
# twistd looks for a class of this name.
NAMED_BY_TWISTED = {("daemon/options.py", "Options")}


def test_no_two_classes_have_one_name():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        file = path.relative_to(PACKAGE).as_posix()
        for name in re.findall(r"(?m)^class ([A-Z]\w*)", path.read_text("utf-8")):
            if not NAMED_FOR_OTHERS.match(file) and (file, name) not in NAMED_BY_TWISTED:
                homes[name].append(file)

    assert "Tournament" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
