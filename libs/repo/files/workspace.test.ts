import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { folder, repository } from '../../test-support/folder.ts';
import { decode, encode } from './read.ts';
import { FolderWorkspace } from './folder-workspace.ts';

describe('the file list', () => {
  test('holds tracked and untracked files of any name, and not ignored or deleted ones', () => {
    const repo = repository({ '.gitignore': 'ignored\n', 'kept "a".md': '', 'gone.md': '' });
    repo.remove('gone.md').write({ '新\n文件.md': '', 'ignored/a': '', '.verigraph/out/a.json': '' });
    expect(new FolderWorkspace(repo.root).files).toEqual(['.gitignore', 'kept "a".md', '新\n文件.md']);
  });

  test('is a walk outside git', () => {
    const { root } = folder({
      'a/b.md': '',
      '.hidden': '',
      'node_modules/x/index.js': '',
      'build/a.js': '',
      'a/build/c.js': '',
    });
    expect(new FolderWorkspace(root).files).toEqual(['.hidden', 'a/b.md', 'a/build/c.js']);
  });

  test('a search on disk finds ignored files, folders and names that look like patterns', () => {
    const repo = repository({ '.gitignore': 'dist\n', 'dist/a.js': '', 'dist/a.map': '', '[id].md': '', 'i.md': '' });
    expect(new FolderWorkspace(repo.root).matchOnDisk(['dist', '!**/*.map', '[id].md'])).toEqual([
      '[id].md',
      'dist/a.js',
    ]);
  });
});

describe('the reader', () => {
  test('gives back any text in any encoding that it knows', () => {
    const text = fc.string({ unit: 'grapheme' }).filter((it) => !/[\0\uFEFF]/.test(it));
    const encoding = fc.constantFrom('utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be');
    fc.assert(
      fc.property(fc.record({ text, encoding }), (file) => void expect(decode(encode(file), 'f')).toEqual(file)),
      { seed: 1 },
    );
  });

  test('gives \\n for every line end', () => {
    expect(new FolderWorkspace(folder({ f: 'a\r\nb\rc\n' }).root).readText('f')).toBe('a\nb\nc\n');
  });

  test.each([
    ['Latin-1', Buffer.from('a\ncafé', 'latin1'), /not valid UTF-8/, 2],
    ['UTF-16 with no mark', Buffer.from('ab', 'utf16le'), /byte-order mark/, 1],
    ['a file over the limit', Buffer.alloc(2 ** 20 + 1, 'a'), /limit of 1 MB/, undefined],
  ])('refuses %s, and names the place', (_name, bytes, cause, line) => {
    const workspace = new FolderWorkspace(folder({ f: bytes }).root);
    expect(() => workspace.readText('f', 2 ** 20)).toThrow(
      expect.objectContaining({
        message: expect.stringMatching(cause),
        place: expect.objectContaining({ file: 'f', ...(line && { line }) }),
      }),
    );
  });
});
