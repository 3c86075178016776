import { posix } from 'node:path';
import { languageOf } from '../../../repo/code/languages.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import { isLockfile } from '../../../repo/packages/manifests.ts';
import type { LintConfig, Linter, LintRule, Severity } from '../../../repo/settings/lint-config.ts';
import { lintConfigs } from '../../../repo/settings/lint-settings.ts';
import type { SettingsFiles } from '../../../repo/settings/settings-files.ts';
import type { Change } from '../change.ts';
import type { Observation } from '../rules.ts';
import { shortList } from '../short-list.ts';
import { lineOfWord } from './line-of-word.ts';
import { looseMatcher } from './patterns.ts';
import { productSource } from './product-source.ts';

const RANKS: Record<Severity, number> = { off: 0, warn: 1, error: 2 };
const LANGUAGES: Record<Linter, string> = {
  ESLint: 'javascript',
  Biome: 'javascript',
  oxlint: 'javascript',
  ruff: 'python',
  flake8: 'python',
  pylint: 'python',
  'golangci-lint': 'go',
  Cargo: 'rust',
};
const CRATE_LEVEL = /^#!\[(?:deny|forbid)\(([^)]*)\)\]/gm;

/** Finds linters and rules that were turned off or down, and source that is no longer linted. */
export function loosenedLint(change: Change, settings: Record<'base' | 'head', SettingsFiles>): Observation[] {
  const [before, after] = [lintConfigs(settings.base), lintConfigs(settings.head)];
  const found = before.flatMap((old): Observation[] => {
    const folder = posix.dirname(old.file);
    const sources = sourcesOf(change, old);
    if (sources.length === 0 || old.checksNothing || settings.head.unreadable.has(old.file)) return [];
    const fresh = after.find(({ linter, file }) => linter === old.linter && file === old.file);
    if (fresh && !fresh.checksNothing)
      return [...loweredRules(change, old, fresh, sources), ...ignoredSources(change, old, fresh, sources)];
    // Settings that move to another file or another linter cannot be compared rule by rule.
    const takesOver = ({ linter, file, checksNothing }: LintConfig): boolean =>
      LANGUAGES[linter] === LANGUAGES[old.linter] &&
      !checksNothing &&
      (posix.dirname(file) === '.' || isWithin(posix.dirname(file), folder));
    const moved = after.find((it) => takesOver(it) && it.linter === old.linter);
    if (moved && !fresh) return loweredRules(change, old, moved, sources).map((it) => ({ ...it, isDoubtful: true }));
    if (
      after.some((it) => takesOver(it) && !before.some(({ file, linter }) => file === it.file && linter === it.linter))
    )
      return [];
    const message = fresh ? `${old.linter} no longer checks anything.` : `The settings of ${old.linter} are removed.`;
    return [{ rule: 'lint-loosened', message, file: old.file, isDoubtful: after.some(takesOver) }];
  });
  // A shared file's edit shows in every file that extends it.
  return found.filter(
    (one, index) => found.findIndex((other) => other.message === one.message && other.file === one.file) === index,
  );
}

/** Rust also sets levels at the top of a crate's source. */
export function loosenedCrateLints(change: Change): Observation[] {
  const deniedIn = (text: string): string[] =>
    [...text.matchAll(CRATE_LEVEL)].flatMap(([, names = '']) => names.match(/[\w:]+/g) ?? []);
  const manifests = change.files
    .flatMap(({ path }) => (path.endsWith('Cargo.toml') ? change.text('head', path) : []))
    .join();
  return change.withRole('source').flatMap(({ path: file, status }): Observation[] => {
    if (status !== 'modified' || !file.endsWith('.rs')) return [];
    const kept = deniedIn(change.text('head', file));
    const lost = deniedIn(change.text('base', file)).filter(
      (name) => !kept.includes(name) && !manifests.includes(name.replace(/.*:/, '')),
    );
    if (lost.length === 0) return [];
    return [
      {
        rule: 'lint-loosened',
        message: `The crate no longer denies ${shortList(lost)}.`,
        file,
        before: `#![deny(${lost.join(', ')})]`,
        after: '',
      },
    ];
  });
}

function loweredRules(change: Change, old: LintConfig, fresh: LintConfig, sources: readonly string[]): Observation[] {
  const folder = posix.dirname(fresh.file);
  // New presets bring rules that the code never met, and turning some of those off loosens nothing.
  const hasSamePresets = fresh.presets.every((name) => old.presets.includes(name));
  // A new release of the linter adds rules to the groups that are selected, in the same way.
  const upgradesTools = change.files.some(({ path }) => isLockfile(path) || path.includes('.pre-commit-config'));
  const lowered = [...old.rules, ...fresh.rules].flatMap((rule) => {
    const [was, is] = [levelOf(old, rule), levelOf(fresh, rule)];
    const mayBePreset =
      old.presets.length > 0 || old.linter === 'Biome' || old.linter === 'oxlint' || old.linter === 'Cargo';
    const isLower = was ? RANKS[is ?? 'off'] < RANKS[was] : is === 'off' && mayBePreset && hasSamePresets;
    const isInScope = rule.scope.length === 0 || sources.some(looseMatcher(rule.scope, folder));
    // A rule that is no longer named may still be on through a preset.
    const isDoubtful =
      !was || (!is && fresh.presets.length > 0) || (upgradesTools && !old.rules.some(({ name }) => name === rule.name));
    return isLower && isInScope ? { rule, was, is, isDoubtful } : [];
  });
  const keyOf = ({ name, scope }: LintRule): string => [name, ...scope].join(' in ');
  const distinct = [...new Map(lowered.map((entry) => [keyOf(entry.rule), entry])).values()];
  return [false, true].flatMap((isDoubtful): Observation[] => {
    const entries = distinct.filter((entry) => entry.isDoubtful === isDoubtful);
    const [first] = entries;
    if (!first) return [];
    const { file } = fresh.rules.includes(first.rule) ? first.rule.place() : fresh;
    return [
      {
        rule: 'lint-loosened',
        message: `${old.linter} no longer enforces ${shortList(entries.map(({ rule }) => rule.name))}.`,
        file,
        line: lineOfWord(change.text('head', file), first.rule.name.replace(/.*\//, '')),
        before: entries.map(({ rule, was = 'as its preset says' }) => `${keyOf(rule)}: ${was}`).join('\n'),
        after: entries.map(({ rule, is = 'not set' }) => `${keyOf(rule)}: ${is}`).join('\n'),
        isDoubtful,
      },
    ];
  });
}

/** The entry for the rule in its scope, or else everywhere, or else that of the smallest group that holds it. */
function levelOf({ rules }: LintConfig, { name, scope }: LintRule): Severity | undefined {
  const isGroupOf = (group: string): boolean =>
    group === 'ALL' || (/^[A-Z]+\d*$/.test(group) && name.startsWith(group) && /^\d+$/.test(name.slice(group.length)));
  const candidates = rules
    .filter(
      (rule) =>
        (rule.name === name || isGroupOf(rule.name)) &&
        (rule.scope.length === 0 || (scope.every((it) => rule.scope.includes(it)) && scope.length > 0)),
    )
    .sort(
      (a, b) =>
        Number(b.scope.length > 0) - Number(a.scope.length > 0) ||
        Number(b.name === name) - Number(a.name === name) ||
        b.name.length - a.name.length,
    );
  return candidates[0]?.severity;
}

function ignoredSources(change: Change, old: LintConfig, fresh: LintConfig, sources: readonly string[]): Observation[] {
  const folder = posix.dirname(fresh.file);
  const listedIn = (side: 'base' | 'head'): string[] =>
    old.linter === 'ESLint' ? (change.text(side, posix.join(folder, '.eslintignore')).match(/^[^#\s]\S*/gm) ?? []) : [];
  const known = [...old.ignores, ...listedIn('base')];
  const added = [...fresh.ignores, ...listedIn('head')].filter((pattern) => !known.includes(pattern));
  const wasIgnored = looseMatcher(known, folder);
  const lost = sources.filter(looseMatcher(added, folder)).filter((file) => !wasIgnored(file));
  if (lost.length === 0) return [];
  const line = lineOfWord(change.text('head', fresh.file), added[0] ?? '');
  const message = `${old.linter} no longer checks ${shortList(lost)}.`;
  return [
    { rule: 'lint-loosened', message, file: fresh.file, line, after: added.map((it) => `ignore ${it}`).join('\n') },
  ];
}

function sourcesOf(change: Change, { linter, file: configFile }: LintConfig): string[] {
  const folder = posix.dirname(configFile);
  return productSource(change).filter(
    (file) => (folder === '.' || isWithin(folder, file)) && languageOf(file) === LANGUAGES[linter],
  );
}
