"""Programs in each language run as pupils' editors saved them, in one file or several."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.exercises.classes import marks

STUCK = '"Nie mozna osiagnac celu"'
C_MAIN = "#include <stdio.h>\nint main(void) { puts(answer()); }"
C_PART = f"const char *answer(void) {{ return {STUCK}; }}"
C_HEADER = "const char *answer(void);"
JAVA = "class {} {{ public static void main(String[] args) {{ System.out.println({}); }} }}"


def faults(path):
    return {Path(row["program"]).parts[1]: row["fault"] for row in marks(path)[0]}


def assert_all_pass(folder, files):
    assert faults(folder(files)) == dict.fromkeys(name.split("/")[0] for name in files)


def test_python_in_any_encoding(folder):
    source = 'print("Nie można osiągnąć celu")  # Łoś\r\n'
    files = {f"{each}.py": source.encode(each) for each in ("utf-16", "utf-8-sig", "cp1250")}
    files["declared.py"] = f"# -*- coding: cp1250 -*-\r\n{source}".encode("cp1250")
    assert_all_pass(folder, files | {"script": f"#!/usr/bin/python\r\n{source}"})


@pytest.mark.posix("shell scripts")
def test_a_script_with_windows_line_endings(folder):
    assert_all_pass(folder, {"a.sh": f"#!/bin/sh\r\necho {STUCK}\r\n", "b": f"\ufeff#!/bin/sh\necho {STUCK}"})


@pytest.mark.compilers
def test_c_and_cpp_in_one_file_or_several(folder):
    files = {
        "utf16.cpp": f"// Łoś\r\nclass B {{}};\r\n{C_PART}\r\n{C_MAIN}".encode("utf-16"),
        "headers/src/game.cpp": f'#include "..\\Include\\Answer.H"\n{C_MAIN}',
        "headers/include/answer.h": C_HEADER.encode("utf-16"),
        "headers/src/answer.cpp": f"#include <answer.h>\n{C_PART}",
        "headers/old/answer.cpp": "not yet",
        "headers/build/CMakeFiles/id.cpp": "int main() {}",
        "no header/main.c": f"{C_HEADER}\n{C_MAIN}",
        "no header/-part.c": f"/* int main() was here */ {C_PART}",
        "no header/scraps.c": "not yet",
        "included/main.c": f'#include "part.c"\n{C_MAIN}',
        "included/part.c": C_PART,
        "mixed/main.cpp": f'extern "C" {C_HEADER}\n{C_MAIN}',
        "mixed/part.c": f"int class;\n{C_PART}",
        "old.cpp": f"void f() throw(int) {{}}\n{C_PART}\n{C_MAIN}",
    }
    knows_cpp20 = [shutil.which("c++") or "g++", "-std=gnu++2a", "-E", "-x", "c++", os.devnull]
    if subprocess.run(knows_cpp20, capture_output=True).returncode == 0:
        files["new.cpp"] = f"#if __cplusplus <= 201703L\n#error\n#endif\n{C_PART}\n{C_MAIN}"
    assert_all_pass(folder, files)


@pytest.mark.compilers
def test_what_keeps_c_from_being_built_is_named(folder, monkeypatch):
    files = {"a.c": "int main( {", "b.c": f"{C_HEADER}\n{C_MAIN}", "c.cpp": "%PDF-1.4"}
    syntax, link, document = faults(folder(files)).values()
    assert syntax.startswith("it does not compile: a.c:1:")
    assert ("undefined" in link.lower(), document.startswith("c.cpp is a PDF")) == (True, True)
    monkeypatch.setenv("PATH", "")
    assert "no C compiler" in faults("class/a.c")["a.c"]


@pytest.mark.posix("shell scripts")
@pytest.mark.compilers
def test_the_standard_is_named_for_a_compiler_whose_default_is_old(folder, tmp_path, monkeypatch):
    (old := tmp_path / "c++").write_text(f'#!/bin/sh\nexec {shutil.which("c++")} -std=c++98 "$@"\n')
    old.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    source = f"template <class T> struct Box {{}};\nBox<Box<int>> box;\n{C_PART}\n{C_MAIN}"
    assert_all_pass(folder, {"a.cpp": source})


@pytest.mark.java
def test_java_whatever_its_files_are_called(folder):
    files = {
        "Main(1).java": f"// Łoś\r\npublic {JAVA.format('Król', STUCK)}".encode("cp1250"),
        "ola/src/a/b/App.java": f"\ufeffpackage a.b; import lib.*; {JAVA.format('App', 'Words.NO')}",
        "ola/Words.java": f"package lib; public class Words {{ public static String NO = {STUCK}; }}",
        "ola/Scraps.java": "not yet",
        "ola/out/App.class": b"\xca\xfe\xba\xbe",
    }
    assert_all_pass(folder, files)


@pytest.mark.java
def test_javas_faults_are_named(folder):
    found = faults(folder({"A.java": JAVA.format("A", "x"), "B.java": JAVA.format("B", "1 / args.length")}))
    assert found["A.java"].startswith("it does not compile: A.java:1: error: cannot find symbol")
    assert found["B.java"].endswith("java.lang.ArithmeticException: / by zero")
