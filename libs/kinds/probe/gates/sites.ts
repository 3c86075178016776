import { posix } from 'node:path';
import type { GateCard } from './cards.ts';
import type { PlantingContext } from './planting-context.ts';
import { NOTHING, type Attempt, type Planting, type Site } from './planting.ts';
import {
  besideASource,
  inEachEntryPoint,
  inEachFolderAndExtension,
  inEachTypedFolder,
  inEverySource,
} from './source-sites.ts';
import { besideATest, idOf, inEachPackage, inEveryTest, withoutTests } from './test-sites.ts';
import { fill, generatedTokens } from './planted-text.ts';

interface Place {
  sites(card: GateCard, context: PlantingContext): Site[];
  /** What the repository lacks when there is no site. */
  needs: string;
}

const TEST = 'a test that this gate runs';
const SOURCE = 'a source file that this gate reads';
const LANGUAGE_NAMES = { js: 'JavaScript, TypeScript', python: 'Python', go: 'Go', rust: 'Rust' };

const PLACES: Record<GateCard['place'], Place> = {
  'beside-a-test': { sites: (card, context) => besideATest(card, context), needs: TEST },
  'below-a-test': {
    sites: (card, context) => besideATest(card, context, true),
    needs: 'a test that this gate runs, in a language whose runners search folders',
  },
  'each-package': { sites: inEachPackage, needs: 'tests in more than one package' },
  'no-tests': { sites: withoutTests, needs: TEST },
  'every-test': { sites: inEveryTest, needs: TEST },
  'every-source': { sites: inEverySource, needs: 'source files and tests of them' },
  'beside-a-source': { sites: besideASource, needs: SOURCE },
  'each-folder-and-extension': { sites: inEachFolderAndExtension, needs: SOURCE },
  'each-typed-folder': {
    sites: inEachTypedFolder,
    needs: 'a typed source file that this gate reads',
  },
  'each-entry-point': { sites: inEachEntryPoint, needs: SOURCE },
  root: { sites: inTheRoot, needs: 'a text to plant' },
  'each-program': { sites: inEachProgram, needs: 'a program that the command calls by name' },
};

/** For these programs, exit code 1 means "nothing found" or "they differ", and is no failure. */
const ANSWERS_WITH_ONE = ['grep', 'egrep', 'rg', 'git', 'diff', 'cmp'];
const SCANNER_SUMMARY = ['leaks found: 1', 'leaks found: 2'];

export function sitesOf(card: GateCard, context: PlantingContext): { sites: Site[]; needs: string } {
  const { sites, needs } = PLACES[card.place];
  const languages = Object.entries(LANGUAGE_NAMES).flatMap(([key, name]) => (key in card.fault ? name : []));
  return {
    sites: sites(card, context).filter(({ attempts }) => attempts.length > 0),
    needs:
      languages.length > 0 && !['each-package', 'below-a-test'].includes(card.place)
        ? `${needs} (${languages.join(', ')})`
        : needs,
  };
}

function inTheRoot(card: GateCard, { cwd }: PlantingContext): Site[] {
  const id = idOf('secret');
  const tokens = generatedTokens();
  const attempts = (card.git ?? []).map((git): Attempt => {
    const file = (values: Record<string, string>): Planting => {
      const text = fill(card.fault.text ?? '', { id, ...values }) ?? '';
      return { edits: [{ path: posix.join(cwd, `verigraph-probe-${id}.txt`), action: 'create', text }], git };
    };
    const blanks = Object.fromEntries(Object.keys(tokens).map((name) => [name, '']));
    const names = [...Object.values(tokens), ...SCANNER_SUMMARY];
    return { id, fault: file(tokens), twin: file(blanks), evidence: 'name', names };
  });
  return [{ label: 'root', attempts }];
}

function inEachProgram(_card: GateCard, { command }: PlantingContext): Site[] {
  const hasChecker = [...command.programs.values()].includes(true);
  return [...command.programs].flatMap(([program, isChecker]) =>
    (ANSWERS_WITH_ONE.includes(program) ? [2, 127] : [1, 2, 127]).map((exitCode): Site => {
      const label = `${program} exiting ${exitCode}`;
      const id = idOf(label);
      const fault = { edits: [], stub: { id, program, exitCode } };
      return { label, isMinor: hasChecker && !isChecker, attempts: [{ id, fault, twin: NOTHING, evidence: 'mark' }] };
    }),
  );
}
