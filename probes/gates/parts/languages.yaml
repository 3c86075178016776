# What the cards in the folder above share. {{name}} is filled in when a file is planted.
# A harmless test leaves a mark too, so that a linter in the gate has the same to say of it as of the fault.
verigraph-gate-parts: 1

languages:
  js:
    test-header: "{{import}}"
    source-header: ""
    # It is ES5 and needs no import and no type, so that it suits any parser, module system and tsconfig.
    mark: if (Object(Object(globalThis).process).getBuiltinModule) { Object(globalThis).process.getBuiltinModule('fs').writeFileSync({{mark-file}}, ''); }
    harmless-test: |
      {{mark}}

      {{test}}('verigraph probe {{id}}', {{passes}});
    harmless-source: |
      // Planted by a verigraph probe.
    suppress-file: /* eslint-disable */
    suppress-statement: // prettier-ignore

  python:
    test-header: |
      """Planted by a verigraph probe."""

      import unittest

    source-header: |
      """Planted by a verigraph probe."""
    mark: open({{mark-file}}, "w").close()
    harmless-test: |
      class TestVerigraphProbe(unittest.TestCase):
          def test_passes(self) -> None:
              {{mark}}
              self.assertEqual(len("probe"), 5)
    harmless-source: ""
    suppress-file: |-
      # type: ignore
      # flake8: noqa
      # fmt: off

  go:
    test-header: |
      package {{package}}
    source-header: |
      package {{package}}
    mark: _ = os.WriteFile({{mark-file}}, nil, os.ModePerm)
    harmless-test: |
      import (
      	"os"
      	"testing"
      )

      func TestVerigraphProbe{{id}}(t *testing.T) {
      	{{mark}}
      	t.Log("verigraph probe")
      }
    harmless-source: ""

  # Planted Rust is appended to an existing file. It suits every edition, and crates with no_std.
  rust:
    test-header: |
      #[cfg(test)]
      #[rustfmt::skip]
      #[allow(unused, unused_extern_crates, unused_qualifications, clippy::all, clippy::pedantic, clippy::restriction)]
    source-header: ""
    mark: let _ = std::fs::write({{mark-file}}, "");
    harmless-test: |
      mod verigraph_probe_{{id}} {
          extern crate std;

          #[test]
          fn passes() {
              {{mark}}
          }
      }
    harmless-source: ""

# A planted JavaScript test is written for the runner that its neighbour imports, or else for the one that the gate calls.
runners:
  - { module: "node:test", program: node --test, binding: "{ test }" }
  - { module: vitest, program: vitest, binding: "{ test }" }
  - { module: "@jest/globals", program: jest, binding: "{ test }", globals: true }
  - { module: mocha, program: mocha, binding: "{ it as test }", globals: true }
  - { module: "bun:test", program: bun test, binding: "{ test }" }
  - { module: "@playwright/test", program: playwright test, binding: "{ test }" }
  - { module: ava, program: ava, binding: test, passes: (t) => t.pass() }
  - { module: tape, program: tape, binding: test, passes: "function (t) { t.pass(); t.end(); }" }
  - { module: tap, program: tap, binding: "{ test }", passes: "function (t) { t.pass('passes'); t.end(); }" }
