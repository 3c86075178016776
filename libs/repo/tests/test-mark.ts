/** Something in a test file that keeps a test from simply running once: a focus, a skip or a retry. */
export interface TestMark {
  kind: 'test-only' | 'test-skip' | 'test-retry';
  line: number;
  /** The mark with the name of its test, such as `it.skip('adds')`. Baselines store it. */
  text: string;
  /** The mark is spelt in the plainest way, such as `it.skip(`, which is all that verify-doctor counted. */
  narrow?: boolean;
  skip?: Skip;
}

export interface Skip {
  conditional: boolean;
  /** The reason or title given to the skip. */
  reason: string;
  /** For a skip inside a test: the line where the test starts. */
  testLine?: number;
}
