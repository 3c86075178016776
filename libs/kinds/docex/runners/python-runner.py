"""Runs Python examples inside their sandbox, and reports their results among their output.

With one argument, the number of a block, it runs that block. With a channel before it, it goes on to run the blocks
whose numbers arrive on the FIFO CHANNEL.requests, in one namespace, and writes each exit code to CHANNEL.replies.
"""

import ast
import builtins
import importlib
import json
import os
import sys
import traceback
import types

MOST_RECORDS = 100
LONGEST_VALUE = 100_000

with open(os.path.join(os.path.dirname(__file__), "runner.json"), encoding="utf-8") as settings_file:
    SETTINGS = json.load(settings_file)


def record(**fields):
    sys.__stdout__.flush()
    with open(1, "w", encoding="utf-8", closefd=False) as output:
        output.write(f"{SETTINGS['token']}@{json.dumps(fields)}\n")


class Probe:
    """The object __docex__, which an instrumented statement calls."""

    def __init__(self):
        self.counts = {}

    def report(self, claim, **fields):
        self.counts[claim] = self.counts.get(claim, 0) + 1
        if self.counts[claim] <= MOST_RECORDS:
            record(claim=claim, **fields)

    def show(self, claim, values):
        texts = [repr(value) for value in values]
        self.report(claim, values=texts if all(len(text) <= LONGEST_VALUE for text in texts) else [])

    def begin(self, claim):
        self.report(claim, begins=True)
        return claim

    def value(self, claim, value):
        self.show(claim, [value])
        return value

    def printer(self, claim, function):
        def printing(*values, **options):
            self.begin(claim)
            function(*values, **options)
            self.show(claim, values)

        return printing

    def raised(self, claim):
        error = sys.exc_info()[1]
        self.report(claim, thrown={"names": [kind.__name__ for kind in type(error).__mro__], "message": str(error)})


class Instrumenter(ast.NodeTransformer):
    """Makes each statement with a stated result report the real one."""

    def __init__(self, claims):
        self.claims = {claim["lastLine"]: claim for claim in claims}
        self.may_be_caught = False

    def visit(self, node):
        outer = self.may_be_caught
        self.may_be_caught = outer or isinstance(node, (ast.Try, ast.FunctionDef, ast.AsyncFunctionDef))
        if isinstance(node, ast.With):
            self.may_be_caught |= any(word in ast.dump(node.items[0]) for word in ("aises", "suppress"))
        self.generic_visit(node)
        self.may_be_caught = outer
        has_value = isinstance(node, (ast.Expr, ast.Assign, ast.AnnAssign, ast.Return)) and node.value
        claim = self.claims.get(node.end_lineno) if has_value else None
        return self.instrument(node, claim) if claim else node

    def instrument(self, node, claim):
        number = claim["id"]
        if claim["isPrint"] and isinstance(node.value, ast.Call):
            node.value.func = self.call(f"__docex__.printer({number})", node.value.func)
        else:
            node.value = self.call(f"__docex__.value(__docex__.begin({number}))", node.value)
        if not claim["mayRaise"]:
            return node
        ending = "; raise" if self.may_be_caught else ""
        attempt = self.placed(ast.parse(f"try: pass\nexcept Exception: __docex__.raised({number}){ending}").body[0], node)
        attempt.body = [node]
        return attempt

    def call(self, source, last_argument):
        call = self.placed(ast.parse(source, mode="eval").body, last_argument)
        call.args.append(last_argument)
        return call

    def placed(self, tree, place):
        for node in ast.walk(tree):
            ast.copy_location(node, place)
        return tree


def run_session(source, file, flags, namespace):
    import doctest

    class Checker(doctest.OutputChecker):
        def check_output(self, want, got, optionflags):
            # A page's own classes are in __main__ here and under doctest, but in no module under Sphinx.
            return any(super(Checker, self).check_output(want, text, optionflags) for text in (got, got.replace("__main__.", "")))

    class Reporter(doctest.DocTestRunner):
        failed = False

        def report_success(self, out, test, example, got):
            self.tell(example, got, True)

        def report_failure(self, out, test, example, got):
            self.tell(example, got, False)

        def report_unexpected_exception(self, out, test, example, exc_info):
            print(f">>> {example.source.strip()}", file=sys.stderr)
            print_error(exc_info[1])
            self.failed = True

        def tell(self, example, got, is_right):
            start = example.lineno + example.source.count("\n")
            record(prompt=example.lineno, start=start, indent=example.indent, want=example.want, got=got, isRight=is_right)

    test = doctest.DocTestParser().get_doctest(source, {}, os.path.basename(file), file, 0)
    test.globs = namespace
    reporter = Reporter(Checker(), verbose=False, optionflags=sum(doctest.OPTIONFLAGS_BY_NAME[name] for name in flags))
    reporter.run(test, clear_globs=False)
    return int(reporter.failed)


def print_error(error):
    """Prints a traceback without the frames of this runner."""
    frames = error.__traceback__
    while frames and os.path.basename(frames.tb_frame.f_code.co_filename) in (os.path.basename(__file__), "doctest.py", "ast.py"):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


def run_block(block, namespace):
    file, plan = block["file"], block["plan"]
    with open(file, encoding="utf-8") as source_file:
        source = source_file.read()
    sys.argv = [file]
    namespace["__file__"] = file
    try:
        if plan["isSession"]:
            return run_session(source, file, plan["flags"], namespace)
        exec(compile(Instrumenter(plan["claims"]).visit(ast.parse(source, file)), file, "exec"), namespace)
        return 0
    except SystemExit as ending:
        if ending.code is None or isinstance(ending.code, int):
            return (ending.code or 0) % 256
        print(ending.code, file=sys.stderr)
    except Exception as error:
        print_error(error)
    return 1


def main(*arguments):
    *channel, number = arguments
    builtins.__docex__ = Probe()
    # The examples get a module of their own, so that pickle and dataclasses find their classes in __main__.
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    while True:
        block = SETTINGS["blocks"][number]
        with open(block["fifo"], "wb") as fifo:
            os.dup2(fifo.fileno(), 1)
            os.dup2(fifo.fileno(), 2)
        # An earlier block may have written a module since the folder was last listed.
        importlib.invalidate_caches()
        code = run_block(block, module.__dict__)
        if not channel or block["isLast"]:
            sys.exit(code)
        with open(f"{channel[0]}.replies", "w") as replies:
            replies.write(f"{code}\n")
        with open(f"{channel[0]}.requests") as requests:
            number = requests.read().strip()


if __name__ == "__main__":
    # Replacing __main__ must not free this module.
    RUNNER = sys.modules["__main__"]
    main(*sys.argv[1:])
