# What the cards in the folder above share. {{name}} is filled in when a file is planted.
# A harmless test leaves a mark too, so that a linter in the gate has the same to say of it as of the fault.
verigraph-gate-parts: 1

languages:
  js:
    test-header: "{{import}}"
    source-header: ""
    # Needs no import and no type, so that it suits any module system and any tsconfig.
    mark: Object(globalThis).process?.getBuiltinModule?.('fs').writeFileSync({{mark-file}}, '');
    harmless-test: |
      {{mark}}

      {{test}}('verigraph probe {{id}}', {{passes}});
    harmless-source: |
      // Planted by a verigraph probe.
    hush: /* eslint-disable */
    hush-statement: // prettier-ignore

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
    hush: |-
      # type: ignore
      # flake8: noqa
      # fmt: off

  go:
    test-header: |
      package {{package}}
    source-header: |
      package {{package}}
    mark: _ = os.WriteFile({{mark-file}}, nil, 0o600)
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

# A planted JavaScript test is written for the runner that its neighbour imports, or else for the one that the gate calls.
runners:
  - { module: "node:test", program: node --test, binding: "{ test }" }
  - { module: vitest, program: vitest, binding: "{ test }" }
  - { module: "@jest/globals", program: jest, binding: "{ test }", globals: true }
  - { module: mocha, program: mocha, binding: "{ it as test }", globals: true }
  - { module: "bun:test", program: bun test, binding: "{ test }" }
  - { module: "@playwright/test", program: playwright test, binding: "{ test }" }
  - { module: ava, program: ava, binding: test, passes: (t) => t.pass() }
  - { module: tape, program: tape, binding: test, passes: async (t) => t.pass() }
  - { module: tap, program: tap, binding: "{ test }", passes: async (t) => t.pass('passes') }
