verigraph-gate-card: 1
number: 3
id: all-tests-skipped
title: Every test skipped
gates: [test]
level: warn
place: every-test
cause: The runner passes when no test really ran.
remedy: Fail the gate below a least number of passed tests, or below a coverage threshold.
fault:
  js: |
    {{skip}}('verigraph probe {{id}}', {{passes}});
  python: |
    class TestVerigraphProbe(unittest.TestCase):
        @unittest.skip("verigraph probe")
        def test_is_skipped(self) -> None:
            self.fail()
  go: |
    import "testing"

    func TestVerigraphProbe{{id}}(t *testing.T) {
    	t.Skip("verigraph probe")
    }
  # Added to each existing test, since Rust's tests share their files with the source.
  rust: "#[ignore]"
