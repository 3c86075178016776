import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import { languageOf } from '../../../repo/code/languages.ts';
import { pathMatcher } from '../../../repo/files/patterns.ts';
import type { SettingsFiles } from '../../../repo/settings/settings-files.ts';
import { tsconfigResolver, typeConfigs, type TypeConfig } from '../../../repo/settings/type-settings.ts';
import type { Change } from '../change.ts';
import type { Observation } from '../rules.ts';
import { shortList } from '../short-list.ts';
import { lineOfWord } from './line-of-word.ts';
import { looseMatcher } from './patterns.ts';
import { productSource } from './product-source.ts';

/** Finds strict options that were turned off, and source that is no longer type-checked. */
export function loosenedTypes(change: Change, settings: Record<'base' | 'head', SettingsFiles>): Observation[] {
  const [before, after] = [configsInUse(settings.base), configsInUse(settings.head)];
  const sources = productSource(change);
  const successorOf = (old: TypeConfig): TypeConfig | undefined =>
    after.find(({ checker, file }) => checker === old.checker && file === old.file) ??
    after.find(
      (it) =>
        isMain(it) && isMain(old) && it.checker === old.checker && posix.dirname(it.file) === posix.dirname(old.file),
    );
  const judged = before.filter(({ file }) => !settings.head.unreadable.has(file));

  const turnedOff = judged.flatMap((old) => {
    const fresh = successorOf(old);
    const names = [...old.checks].flatMap(([name, isOn]) => (isOn && fresh?.checks.get(name) === false ? name : []));
    // With every option that `strict` stands for spelt out, dropping the word changes nothing.
    const effective =
      names.length === 1 && old.checker !== 'pyright' ? names.filter((name) => name !== 'strict') : names;
    return fresh && effective.length > 0 ? { fresh, names: effective.includes('strict') ? ['strict'] : effective } : [];
  });
  const options = [...groupBy(turnedOff, ({ fresh, names }) => `${fresh.checker} ${names.join()}`).values()].flatMap(
    (group) =>
      group.slice(0, 1).map(({ fresh, names }): Observation => {
        const [name = ''] = names.map((it) => it.replace('!', ''));
        const edited = change.files.find(
          ({ path, role }) =>
            role === 'settings' && (change.text('base', path) + change.text('head', path)).includes(name),
        );
        const file = edited?.path ?? fresh.file;
        const shown = (isStrict: boolean): string =>
          names.map((it) => `${it.replace('!', '')}: ${isStrict !== it.startsWith('!')}`).join('\n');
        const message = `${fresh.checker} is less strict for ${shortList(group.map((it) => it.fresh.file))}.`;
        return {
          rule: 'types-loosened',
          message,
          file,
          line: lineOfWord(change.text('head', file), name),
          before: shown(true),
          after: shown(false),
        };
      }),
  );

  const excluded = judged.flatMap((old): Observation[] => {
    const fresh = successorOf(old);
    if (fresh && JSON.stringify([old.include, old.exclude]) === JSON.stringify([fresh.include, fresh.exclude]))
      return [];
    const others = after.filter(
      (other) => other !== fresh && (other.checker === 'TypeScript') === (old.checker === 'TypeScript'),
    );
    // Another project may have taken the files over. One that had them all along is no excuse for the main project.
    const takers = others.filter(
      (other) =>
        !fresh ||
        !isMain(old) ||
        !before.some(
          (it) =>
            JSON.stringify([it.file, it.include, it.exclude]) ===
            JSON.stringify([other.file, other.include, other.exclude]),
        ),
    );
    const isChecked = [...(fresh ? [fresh] : []), ...takers].map(coverage);
    const lost = sources.filter(coverage(old)).filter((file) => !isChecked.some((covers) => covers(file)));
    if (lost.length === 0) return [];
    const shown = (config?: TypeConfig): string =>
      config
        ? [...(config.include ?? []).map((it) => `include ${it}`), ...config.exclude.map((it) => `exclude ${it}`)].join(
            '\n',
          )
        : '';
    const file = (fresh ?? old).file;
    const line = lineOfWord(change.text('head', file), 'exclude');
    return [
      {
        rule: 'types-loosened',
        message: `${old.checker} no longer checks ${shortList(lost)}.`,
        file,
        line,
        before: shown(old),
        after: shown(fresh),
        isDoubtful: !isMain(old),
      },
    ];
  });
  return [...options, ...excluded];
}

/** A file that only serves as a base for others checks nothing by itself. */
function configsInUse(files: SettingsFiles): TypeConfig[] {
  const configs = typeConfigs(files);
  const extended = configs.flatMap(({ checker, file }) =>
    checker === 'TypeScript' ? tsconfigResolver(files).basesOf(file) : [],
  );
  return configs.filter((config) => isMain(config) || !extended.some(({ path }) => path === config.file));
}

function isMain({ checker, file }: TypeConfig): boolean {
  return checker !== 'TypeScript' || posix.basename(file) === 'tsconfig.json';
}

function coverage({ checker, file: configFile, include, exclude }: TypeConfig): (file: string) => boolean {
  const folder = posix.dirname(configFile);
  const isIncluded = pathMatcher(include ?? [folder]);
  const isExcluded = checker === 'mypy' ? looseMatcher(exclude, folder) : pathMatcher(exclude);
  const isOfLanguage = (file: string): boolean =>
    checker === 'TypeScript' ? /\.[cm]?tsx?$/.test(file) : languageOf(file) === 'python';
  return (file) => isOfLanguage(file) && isIncluded(file) && !isExcluded(file);
}
