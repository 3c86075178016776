import { expect, it } from 'vitest';
import { readTests } from './read-tests.ts';

const outline = (path, text) =>
  readTests(text, path).map(({ kind, suites, name, line, endLine, modifiers, marks, comments }) =>
    [
      `${kind} ${[...suites, name].join('/')} ${line}-${endLine}`,
      ...modifiers,
      ...marks.map((mark) => mark.kind),
      ...comments.map((comment) => comment.text),
    ].join(', '),
  );

it('reads JavaScript', () => {
  const text = `describe.only('cart', () => {
  beforeEach(() => {}); // set-up
  // one
  // two
  it.skip.each([1])('adds %i', () => {
    /re/.test('a'); // inside
  });
  test(\`takes \${n}\`, async (t) => { await t.test('sub', () => {}); await test.step('s', () => {}); });
  it.todo('later');
});`;
  expect(outline('a.test.ts', text)).toEqual([
    'suite cart 1-10, only, test-only, // set-up',
    'test cart/adds %i 5-7, skip, each, test-skip, // one, // two, // inside',
    'test cart/takes ${n} 8-8',
    'test cart/takes ${n}/sub 8-8',
    'test cart/later 9-9, todo',
  ]);
});

it('reads Python', () => {
  const text = `from pytest import mark, fixture
@fixture
def test_data(): pass
class TestCart:
    # above
    @mark.skip
    def test_adds(self):
        def test_inner(): pass
    def helper(self): pass
async def test_pays(): pytest.skip()`;
  expect(outline('test_a.py', text)).toEqual([
    'suite TestCart 4-9',
    'test TestCart/test_adds 6-8, pytest.mark.skip, test-skip, # above',
    'test test_pays 10-10, test-skip',
  ]);
});

it('reads Go', () => {
  const text = `package a
// above
func TestCart(t *testing.T) {
	t.Run("adds", func(t *testing.T) {
		t.Skip()
	})
}
func Testify() {}
func (s *Till) TestPays() {}`;
  expect(outline('a_test.go', text)).toEqual([
    'test TestCart 3-7, // above',
    'test TestCart/adds 4-6, test-skip',
    'test Till/TestPays 9-9',
  ]);
});

it('reads Rust', () => {
  const text = `fn add() {}
#[cfg(test)]
mod tests {
    /// above
    #[tokio::test]
    #[ignore]
    async fn adds() {}
    fn helper() {}
}`;
  expect(outline('lib.rs', text)).toEqual([
    'suite tests 2-9, cfg',
    'test tests/adds 5-7, tokio::test, ignore, test-skip, /// above',
  ]);
});

it('does not claim that a file in another language has no tests', () => {
  expect(readTests('class CartTest {}', 'CartTest.java')).toBeUndefined();
});
