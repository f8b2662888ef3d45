#!/usr/bin/env python3
"""Writes corbel.1 from the program's own help: man.py PATH-TO-CORBEL"""
import re
import subprocess
import sys
from pathlib import Path

HEAD = r""".\" doc/man.py writes this page from what corbel --help prints.
.TH CORBEL 1 "" "{version}" "User Commands"
.SH NAME
corbel \- procedural 3D modelling in a terminal
.SH SYNOPSIS
.B corbel
.RI [ COMMAND "] [" FILE "] [" OPTION ...]
.SH DESCRIPTION
A model is a graph of operators in a text file that ends in
.IR .corbel .
Without a command, Corbel opens the file in an editor with a live picture, where
.B ?
lists the keys.
A FILE of
.B \-
is standard input, and one that ends in .stl, .obj, .ply, .3mf, .glb or .gltf is a mesh to show.
Z is up, lengths are metres and angles are degrees.
"""
TAIL = r""".SH EXIT STATUS
0 on success, 1 for a fault in the input or an interruption, and 2 for wrong usage.
An output file is written whole or not at all.
.SH ENVIRONMENT
.TP
.B CORBEL_PATH
Folders, with colons between them, in which
.B use
looks for files.
.TP
.B CORBEL_DISPLAY
The default of
.BR \-\-display .
.TP
.B XDG_STATE_HOME
Unsaved edits are kept in its folder
.IR corbel ,
by default under
.IR ~/.local/state .
.SH SEE ALSO
The manual, starting with
.IR tutorial.md ,
is installed in
.IR share/doc/corbel .
"""


def escaped(text: str) -> str:
    return r"\&" + text.replace("-", r"\-").replace("'", r"\(aq")


def page(program: str) -> str:
    def printed(*words: str) -> str:
        return subprocess.check_output([program, *words], text=True)

    lines = [".SH COMMANDS"]
    options: dict[tuple[str, str], list[str]] = {}
    commands = re.findall(r"(?m)^  corbel (\w+)", printed("--help"))
    for command in commands:
        usage, summary, *rest, example = printed(command, "--help").splitlines()
        usage = " ".join(usage.split()[1:-1])
        lines += [".TP", f".B {escaped(usage)}", escaped(summary.strip()), ".br", f".I {escaped(example.strip())}"]
        for name, meaning in re.findall(r"(?m)^  +((?:-\w, )?--\S+ \S*) +(.*)", "\n".join(rest)):
            options.setdefault((name.strip(), meaning), []).append(command)
    groups: dict[str, list[str]] = {}
    for (name, meaning), takers in options.items():
        title = "every command" if takers == commands else ", ".join(takers)
        groups.setdefault(title, []).extend([".TP", f".B {escaped(name)}", escaped(meaning)])
    lines += [".SH OPTIONS", "Options go in any order and cannot be abbreviated. Defaults are in brackets."]
    for title, entries in groups.items():
        lines += [f".SS For {title}", *entries]
    return HEAD.format(version=printed("--version").strip()) + "\n".join(lines) + "\n" + TAIL


if __name__ == "__main__":
    Path(__file__).with_name("corbel.1").write_text(page(sys.argv[1]))
