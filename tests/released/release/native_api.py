"""The C and C++ headers, as assertions that compile only while those declarations stand."""

import json
import re
import subprocess

from release import DATA

ASSERTIONS = DATA / "declarations.txt"
PREAMBLE = """\
#include <concepts>
#include <cstddef>
#include "heapsnap/heapsnap.h"
#include "heapsnap/heapsnap.hpp"
namespace heapsnap {
template <class T> T&& any();
#define SAME(T, ...) static_assert(std::same_as<std::type_identity_t<__VA_ARGS__>, T>);
#define CALL(call, ...) static_assert(std::same_as<decltype(call), __VA_ARGS__>);
#define FIELD(name) static_assert(std::same_as<decltype(T::name), decltype(Was::name)> && \\
  offsetof(T, name) == offsetof(Was, name));
"""


def _declarations():
    command = ["clang++-19", "-std=c++20", "-Iinclude", "-fsyntax-only", "-x", "c++", "-"]
    dump = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=heapsnap"]
    includes = "\n".join(line for line in PREAMBLE.splitlines() if "heapsnap/" in line)
    text = subprocess.check_output([*command, *dump], input=includes, text=True)
    return json.loads("[" + text.replace("\n}\n{", "\n},\n{") + "]")


def _children(node, kind):
    return [child for child in node.get("inner", ()) if child["kind"] == kind]


def _type(node):
    return node["type"]["qualType"]


def _argument_lists(function):
    """With all the arguments, and with only those that have no default."""
    every = _children(function, "ParmVarDecl")
    needed = [each for each in every if "init" not in each]
    lists = (", ".join(f"any<{_type(each)}>()" for each in some) for some in (every, needed))
    return dict.fromkeys(lists)


def _calls(function, prefix=""):
    result = _type(function).partition("(")[0].strip()
    for arguments in _argument_lists(function):
        call = f"({prefix}{function['name']}({arguments}))"
        yield f"CALL({call}, {f'decltype({call})' if 'auto' in result else result})"


def _constants(enumeration):
    scope = f"{enumeration['name']}::" if "name" in enumeration else ""
    number = -1
    for constant in _children(enumeration, "EnumConstantDecl"):
        given = re.search(r'"ConstantExpr".*?"value": "(-?\d+)"', json.dumps(constant))
        number = int(given[1]) if given else number + 1
        yield f"static_assert(static_cast<long long>({scope}{constant['name']}) == {number});"


def _public(record):
    is_public = record["tagUsed"] == "struct"
    for member in record.get("inner", ()):
        if member["kind"] == "AccessSpecDecl":
            is_public = member["access"] == "public"
        elif is_public and not member.get("isImplicit") and not member.get("explicitlyDeleted"):
            yield member


def _class(record):
    """Within a class derived from it, the names of its own types need no qualifier."""
    name, members = record["name"], list(_public(record))
    yield f"struct Check{name} : {name} {{ using T = {name};"
    fields = [member for member in members if member["kind"] == "FieldDecl"]
    if fields and "bases" not in record:
        declared = (f"std::type_identity_t<{_type(each)}> {each['name']};" for each in fields)
        yield f"struct Was {{ {' '.join(declared)} }};"
        yield " ".join(f"FIELD({each['name']})" for each in fields)
    for base in record.get("bases", ()):
        yield f"static_assert(std::derived_from<T, {_type(base)}>);"
    for member in members:
        if member["kind"] == "CXXMethodDecl":
            is_const = re.search(r"\) const\b", _type(member))
            owner = ("const T&" if is_const else "T&") + "&" * ("&&" in _type(member)[-3:])
            yield from _calls(member, f"any<{owner.replace('&&', '')}>().")
        elif member["kind"] == "CXXConstructorDecl":
            yield from (f"CALL((T({arguments})), T)" for arguments in _argument_lists(member))
        elif member["kind"] == "FieldDecl" and "bases" in record:
            yield f"CALL(T::{member['name']}, {_type(member)})"
        else:
            yield from _assertions(member)
    yield "};"


def _assertions(node):
    kind, name = node["kind"], node.get("name")
    if kind == "NamespaceDecl" and name == "heapsnap":
        for child in node["inner"]:
            if child["kind"] in ("ClassTemplateDecl", "FunctionTemplateDecl"):
                yield f"namespace used {{ using heapsnap::{child['name']}; }}"
            yield from _assertions(child)
    elif kind == "CXXRecordDecl" and node.get("completeDefinition"):
        yield from _class(node)
    elif kind == "FunctionDecl" and not name.startswith("operator"):
        yield from _calls(node)
    elif kind == "EnumDecl":
        yield from _constants(node)
    elif kind in ("TypeAliasDecl", "TypedefDecl"):
        yield f"SAME({name}, {_type(node)})"
    elif kind == "VarDecl":
        yield f"CALL({name}, {_type(node)})"


def freeze():
    lines = [line for node in _declarations() for line in _assertions(node)]
    # These take or give the library's private types.
    lines = [line for line in lines if not re.search(r"\b(ProfileData|Heap)\b", line)]
    ASSERTIONS.write_text(PREAMBLE + "\n".join(lines) + "\n}\n")
