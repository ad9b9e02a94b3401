"""The command line is made from the files in cli/commands."""

import subprocess
import sys

from tests.support import copy_of_the_package, ok, write


def test_a_new_command_is_one_file(home):
    package = copy_of_the_package(home)
    write(
        package / "cli/commands/greet.py",
        '"""Say hello."""\n'
        'def declare(parser): parser.add_argument("name")\n'
        'def run(args): print("hello", args.name); return 0\n',
    )

    def printed(*arguments):
        argv = [sys.executable, "-m", "slotline", *arguments]
        return subprocess.check_output(argv, cwd=package.parent, text=True)

    assert printed("greet", "you") == "hello you\n"
    assert "say hello" in printed("--help")


def test_the_help_has_a_command_whose_name_is_a_word_of_python():
    assert "    import " in ok("--help")
