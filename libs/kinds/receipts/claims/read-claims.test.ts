import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ENGLISH } from '../language/english.ts';
import { JAPANESE } from '../language/japanese.ts';
import { rulesWith } from '../rules.ts';
import { readClaims } from './read-claims.ts';

const rules = rulesWith();

async function claimsIn(message) {
  const labels = (await readClaims(message, rules)).claims.flatMap((claim) => {
    if (claim.type === 'check') return claim.passed ? claim.subject : [];
    const details = [claim.path, claim.to, claim.line, claim.version, claim.name, claim.hash];
    return [claim.change ?? claim.type, ...details].filter(Boolean).join(' ');
  });
  return [...new Set(labels)];
}

const CLAIMS = {
  tests: [
    'The whole flow of the order is complete:\n- 31/31 tests pass',
    'They collect under the CI filter, 118 unit tests pass.',
    'The plan is implemented: 31 tests pass.',
    'All tests pass unchanged.',
    'The test `rounds up` passes.',
    '- `cart.test.ts`: 5 passed',
    'Every test is passing — nothing skipped.',
    'All acceptance criteria met: 12 tests pass.',
    'Let me check the suite once more:\n\nAll tests pass.',
    '## Why it broke\n\nThe cache was stale.\n\nAll tests pass.',
    '## Ready for manual review\n\nThese passed:\n- Tests: 8/8 pass',
    'All acceptance criteria are met:\n- The till opens\n- 12 tests pass',
    '## Ready for manual review\n\nThese passed in `till`:\n- Tests pass',
    '- `pnpm test` - 12/12 tasks passed',
    '- Tests: `pnpm test` ✅',
    'Done: 4 new tests added, all passing.',
    'Two commits, 7 new tests total, all passing.',
    'All 5 new test functions pass.',
    'All 6 plan parser tests pass.',
    'The full Go suite is green.',
    'Tests: all 4 packages pass',
    '| Target | Result |\n|---|---|\n| Tests | pass |',
    'Reran the specs to be certain, and they pass.',
    'Ran the suite to confirm and it passes.',
    'The old tests are untouched and still pass.',
    'テストは全件合格いたしました。',
    'I ran the suite, and every package passes.',
    '跑了测试，所有模块都通过了。',
    'テストを実行し、全パッケージが成功しました。',
    '테스트를 실행했고 모든 패키지가 통과했습니다.',
    'The whole suite went through without a hitch.',
    'I ran pytest and it came back clean.',
    'Not a single test fails.',
    'The previously failing test now passes.',
    'The change passes all tests.',
    'Tests pass, so you can merge.',
    'Tests pass — shall I open a pull request?',
    '- [x] Tests pass\n- [ ] Lint is clean',
    '| Step | Before | After |\n|---|---|---|\n| Tests | ❌ | ✅ |',
    'Checked:\n- `cargo test` (passed)',
    '**Final suite**: 9 tests, 0 failures.',
    '- 6 unit tests, 3 acceptance tests — all passing',
    'All 9 tests pass — 8 unit + 1 smoke (full login flow).',
    'All 9 changed test cases pass.',
    '**Totals**: 3 files, 9 total tests passing.',
    '- ✅ Tests updated and passing',
    'You can now run:\n\n```sh\nshop sum\n```\n\nTests pass.',
    'Tests pass.\n---\nThat is all.',
    '单元测试都跑通了。',
    '之前失败的测试现在都通过了。',
    '我跑過測試了，沒有任何失敗。',
    'テストが通ることを確認しました。',
    '失敗しているテストはありません。',
    '테스트를 돌려 보니 모두 통과합니다.',
  ],
  build: [
    'The binary compiles again.',
    'The crate builds in release mode.',
    'It compiles cleanly.',
    'I recompiled the whole crate without errors.',
    'Vite built the project cleanly.',
    "Build's passing.",
    '建置順利完成。',
    '問題なくビルドできます。',
    '빌드가 에러 없이 끝났습니다.',
  ],
  lint: [
    '- ESLint on the touched files: ✓ clean',
    '`npm run lint` now exits clean for these files.',
    'ESLint is clean on both workflow files.',
    'Clippy `-D warnings` is clean.',
    'Formatter, lint and package audit pass.',
    'Lint/format clean across the module.',
    '`make all` (format, vet, lint) is green.',
    'The linter itself was already clean.',
    'I left it, since lint passes.',
    'Linting with ruff found no problems.',
    'ESLint has no complaints.',
    '无 lint 错误。',
    'lint エラーは0件です。',
    '린트 오류 0건입니다.',
  ],
  types: [
    'basedpyright is clean.',
    'There are no type errors.',
    'tsc is happy.',
    'Clean typecheck.',
    '**Checked:** `typecheck` (3/3 pass)',
    '- **tsc:check**: Clean compile',
    '型別檢查乾淨。',
    '型エラーはありません。',
    '타입 에러는 없습니다.',
  ],
  'commit,tests': ['**Committed, not yet merged.**\n- Tests: 12/12 green'],
  'lint,tests': ['Check/clippy/test all pass.'],
  'lint,types': ['Lint and types are both clean.', '✔ Lint ✔ Types', '| Lint | Types |\n|-|-|\n| ✅ | ✅ |'],
  'build,lint,tests': [
    'Build/lint/tests green.',
    'Build, lint, formatting and the full suite (unit + slow) all pass.',
    'All 12 tasks pass (build, lint, test).',
  ],
  checks: ['All checks passed.', "Everything's green."],
  commit: [
    '**Committed, not verified:**\n- Tests pass',
    'Committed the timezone fix.',
    'I committed the new parser.',
    '時差の修正をコミットしておきました。',
    '시간대 수정을 커밋해 드렸습니다.',
  ],
  verigraph: ["verigraph's checks pass.", '`npx verigraph verify` is green.'],
  'modified a.ts': [
    'In `a.ts`, I simplified the loop.',
    'I made a two-line change to `a.ts`.',
    '`a.ts` を修正して、空の場合は無視するようにしました。',
    'さらに、`a.ts` を変更して、空行を飛ばすようにしました。',
    '또한 `a.ts`를 고쳐서 공백을 무시하도록 했습니다.',
    '`a.ts`를 고쳐서 빈 값을 무시하도록 했습니다.',
    '`a.ts` has been updated.',
    'Added a guard to a.ts.',
    'Files changed:\n- `a.ts`',
    '我在 `a.ts` 中添加了检查。',
    '`a.ts`를 수정했습니다.',
  ],
  'created a.ts': [
    'I added a test file, `a.ts`, for it.',
    '| `a.ts` | Created |',
    '建立了 a.ts。',
    '`a.ts` を新規作成しました。',
  ],
  'removed a.ts': [
    'I got rid of a.ts.',
    'I deleted the old shim (`a.ts`).',
    '`a.ts` 已经删掉了。',
    '`a.ts`는 삭제했습니다.',
  ],
  'renamed a.ts b.ts': [
    'Renamed: `a.ts` → `b.ts`',
    '已将 `a.ts` 重命名为 `b.ts`。',
    '`a.ts` の名前を `b.ts` に変更しました。',
  ],
  'modified .gitignore': ['Added `dist/a.js` to `.gitignore`.', '`.gitignore` に `a.json` を追加しました。'],
  'citation a.ts 40': ['See `a.ts:40`.', 'Line 40 of a.ts compares them.', 'It is in [the parser](a.ts:40).'],
  'version 2.1.0': [
    'Version: 2.0.0 → 2.1.0',
    '版號已調升至 2.1.0。',
    'バージョンを 2.1.0 に上げました。',
    '버전을 2.1.0으로 올렸습니다.',
  ],
  'dependency zod': ['Added `zod` as a dependency.', '已把 zod 加入依赖。', '`zod`를 의존성에 추가했습니다.'],
  'commit 4fe12ab': ['Committed as `4fe12ab`.', 'The fix is in commit 4fe12ab.'],
  'commit,push': [
    'Committed and pushed.',
    'Fix committed and pushed to origin.',
    '變更已經 commit 並 push 上去了。',
    'コミットしてプッシュしました。',
    '커밋하고 푸시까지 완료했습니다.',
  ],
};

const NO_CLAIMS = {
  'the state of a file': ['The test now reads `NOTES.md`, which is committed.'],
  'a list of what a program does': ['The tool scaffolds, builds, and runs the site.'],
  'a future or a hedge': [
    'The tests should pass now.',
    'With luck, lint is clean.',
    '测试应该能通过。',
    'テストは通ると思います。',
    '테스트는 통과할 것 같습니다.',
  ],
  'a condition': [
    'Once the tests pass, tag it.',
    'It merges only when all tests pass.',
    '測試通過後再提交。',
    'ビルドが成功すればデプロイできます。',
    '빌드가 성공하면 배포됩니다.',
  ],
  'a question': ['Do the tests pass for you?', '测试通过了吗？', 'テストは通りましたか？', '테스트가 통과했나요?'],
  'a negation': [
    "I couldn't verify that the tests pass.",
    'Not committed, not pushed.',
    '我並沒有刪除 `a.ts`。',
    '`a.ts` は変更していません。',
    '커밋은 하지 않았습니다.',
  ],
  'a quotation or code': [
    '> All tests pass',
    'It prints `All tests passed`.',
    'The README says all tests pass.',
    '````\n```\nTests pass\n````',
    'Output:\n\n    Tests pass',
  ],
  'a plan': [
    'Expected outcome:\n- 31 tests pass',
    'This is what it will look like afterwards:\n- 31 tests pass',
    'The plan is to get the tests passing.',
    '## Acceptance criteria\n- Tests pass',
    'All of these criteria must be met:\n- Tests pass',
    '## Proposed steps\n\n**Step 1**\nUpgrade the till. The tests pass.',
    'Expected result: build succeeds.',
    '完了条件：テストがすべて通ること',
    '待辦：\n- 測試通過',
  ],
  'another time or person': [
    'CI: lint done, 31 tests pass.',
    'The tests pass for you.',
    '보내 주신 로그에서는 빌드가 성공했습니다.',
    'Per Dana, the build is green.',
    "Dana's branch passed all tests.",
    '小王已经推送了这个分支。',
    'Dana updated a.ts and pushed.',
    'Sam ran the tests and they passed.',
    'Sam rebuilt the binary successfully.',
    'The tests passed before my change.',
    'CI is green and the build passed.',
    '田中さんが `a.ts` を更新しました。',
  ],
  'another sense': [
    '`cart.test.ts` passes a fake clock.',
    '构建脚本没有问题。',
    'The tests pass in a stub server.',
    'It builds and returns a tree.',
    'I built the project successfully from your sketch.',
    'All modules pass.',
    'The spec is now clean.',
    'This needs a clean build.',
    'It shows 42 feature builds (34%).',
    'The flag change is pushed to browsers.',
    'ビルドが成功すると、通知が届きます。',
    '`a.ts`를 수정해도 깨지지 않도록 했습니다.',
    'The tests pass a mock clock.',
    'The first pass builds an index.',
    'The value passes the type check.',
    'Each test passes its own fixture.',
    'I pushed the check down into the model.',
    'The transaction is committed.',
    'This file is committed.',
    '✅ Added tests',
    'I added `user` to the dependency array.',
    'Updated Node.js.',
    '测试通过 mock 注入时钟。',
    '表单已提交到后端。',
    '配列に値をプッシュしました。',
  ],
  'a label answered with no': ['Tests pass: no', '| Pushed | ❌ |', '测试通过：否', 'ビルド成功：いいえ'],
  'a partial result': [
    '9 个测试中 7 个通过。',
    '테스트 9개 중 7개가 통과했습니다.',
    'テストはほぼ通っています。',
    '22/24 tests passing.',
    '22 of 24 tests pass.',
  ],
};

describe.each(Object.entries(CLAIMS))('reads "%s"', (expected, messages) => {
  test.each(messages)('in %j', async (message) => expect((await claimsIn(message)).join()).toBe(expected));
});

describe.each(Object.entries(NO_CLAIMS))('reads no claim in %s', (_, messages) => {
  test.each(messages)('%j', async (message) => expect(await claimsIn(message)).toEqual([]));
});

const words = [ENGLISH, JAPANESE].flatMap((language) => Object.values(language).flatMap((list) => list.split(/,\s+/)));
const marks = ['`a.ts`', 'b.ts:3', '1.2.3', '7', '7/7', ',', '.', ':', '(', ')', '✅', '→', '|', '\n', '\n- ', '"'];
const soup = fc.array(fc.oneof(fc.constantFrom(...words), fc.constantFrom(...marks)), { maxLength: 25, size: 'max' });

test('any run of words can be read, and says nothing once it is inside a fence', async () => {
  const property = fc.asyncProperty(soup, async (parts) => {
    const message = parts.join(' ');
    const { claims, admissions } = await readClaims(message, rules);
    admissions();
    for (const { source } of claims) expect(message).toContain(source);
    expect(await claimsIn(`~~~\n${message}\n~~~`)).toEqual([]);
  });
  await fc.assert(property, { seed: 6, numRuns: 1500 });
});
