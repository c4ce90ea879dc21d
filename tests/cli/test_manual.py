"""The man page and the completions, as man and real shells show them, and what the Markdown pages refer to."""

import os
import pty
import re
import select
import subprocess

import pytest
from conftest import BIN, ROOT, jostle, write

MANUAL = BIN.parent / "manual"


def commands():
    return re.findall(r"^  (\w+)  +[A-Z]", jostle("--help").stdout, re.M)


def flags(command):
    listed = re.findall(r"^  (--[a-z-]+)(?:, (-[a-z-]+))?", jostle(command, "--help").stdout, re.M)
    return {flag for pair in listed for flag in pair if flag}


def test_the_man_page_has_every_option_under_its_command():
    marked = subprocess.check_output(["mandoc", "-Tascii", "-Wwarning,stop", MANUAL / "jostle.1"], text=True)
    sections = {part.split("\n")[0]: part for part in re.split(r"\n(?=\S)", re.sub(".\b", "", marked))}
    assert "probe" in commands()
    for command in commands():
        assert flags(command) <= set(re.findall(r"-[a-z-]+", sections[f"JOSTLE {command.upper()}"]))
    assert "jostle probe order.json -- ./bill" in sections["JOSTLE PROBE"]
    assert "--header 'NAME: VALUE'" in sections["JOSTLE PROBE"]


# In each shell, Ctrl-T prints the line being typed between two marks, and clears it.
BASH = f"""source '{MANUAL}/jostle.bash'
bind -x '"\\C-t": echo "<""<$READLINE_LINE>"">"; READLINE_LINE='
"""
ZSH = f"""fpath=('{MANUAL}' $fpath); autoload -U compinit; compinit -u -D
show() {{ print -r -- "<""<$BUFFER>"">"; BUFFER=; }}; zle -N show; bindkey -e '^T' show
"""
SHELLS = {
    "bash": (["bash", "--norc"], BASH),
    "bash-completion": (["bash", "--norc"], "source /usr/share/bash-completion/bash_completion\n" + BASH),
    "zsh": (["zsh", "-f"], ZSH),
}


@pytest.fixture(params=SHELLS)
def complete(request):
    """A function that types a line and Tab into an interactive shell, and returns what the line has become."""
    command, setup = SHELLS[request.param]
    terminal, shell_side = pty.openpty()
    # The prompt tells us that the line editor is reading.
    write("setup", setup + "PS1='ready> '\n")
    environment = {**os.environ, "TERM": "dumb", "HOME": os.getcwd(), "INPUTRC": os.devnull}
    shell = subprocess.Popen(["setsid", "--ctty", *command], env=environment,
                             stdin=shell_side, stdout=shell_side, stderr=shell_side)

    def exchange(keys, pattern):
        os.write(terminal, keys.encode())
        seen = ""
        while not (match := re.search(pattern, seen)):
            assert select.select([terminal], [], [], 120)[0], seen
            seen += os.read(terminal, 65536).decode()
        return match

    exchange("source ./setup\n", "ready> ")
    yield lambda line: exchange(f"{line}\t\x14", "<<(.*)>>")[1].rstrip()
    shell.kill()
    shell.wait()
    os.close(terminal)
    os.close(shell_side)


def test_tab_completes_commands_options_and_values(complete):
    write("my order.json", "{}")
    write("saved/3f9a01c2/input.json", "{}")
    write("saved.txt", "")
    write(".jostle/77aa01c2/input.json", "{}")
    for typed, rest in [
        ("jostle pro", "be"),
        ("jostle help gen", "erate"),
        ("jostle probe --findi", "ngs-dir"),
        ("jostle probe --color al", "ways"),
        ("jostle probe --color=ne", "ver"),
        ("jostle probe --output uno", "rdered-lines"),
        ("jostle probe my", "\\ order.json"),
        ("jostle probe --no-control my", "\\ order.json"),
        ("jostle probe --timeout my", ""),
        ("jostle probe --cwd sav", "ed"),
        ("jostle probe x.json -- json-repr-p", "robe"),
        ("jostle probe x.json -- cat my", "\\ order.json"),
        ("jostle probe x.json -- true --findi", ""),
        ("jostle replay 7", "7aa01c2"),
        ("jostle replay --findings-dir saved 3", "f9a01c2"),
        ("jostle replay --findings-dir=saved 3", "f9a01c2"),
        ("jostle generate --findi", ""),
    ]:
        assert complete(typed).rstrip("=/") == typed + rest


def test_every_command_completes_its_options(complete):
    for command in commands():
        longest = max(sorted(flags(command)), key=len)
        assert complete(f"jostle {command} {longest[:-1]}").rstrip("=") == f"jostle {command} {longest}"


def test_every_link_in_the_manual_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists() and (not anchor or anchor in anchors(target)), f"{page.name}: {file}#{anchor}"


def test_the_manual_and_help_name_the_same_options():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages).replace("\\\n", "")
    options = {command: flags(command) | {"--help"} for command in commands()}
    assert set().union(*options.values()) <= set(re.findall(r"-[a-z-]+", text))
    for command, words in re.findall(rf"\bjostle ({'|'.join(options)}) ([^`\n]*)", text):
        ours = re.sub("'.*?'", "", words).split(" -- ")[0]
        assert set(re.findall(r"--[a-z-]+", ours)) <= options[command], f"jostle {command} {words}"
