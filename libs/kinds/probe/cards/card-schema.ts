import * as z from 'zod';
import { repositoryPath, variableName } from '../../../repo/settings/setting-schemas.ts';

export const VERSION_KEY = 'verigraph-card';
const CARD_VERSION = 1;

/** Each tag, with probe-kit's word for it. */
export const TAGS = {
  'false-pass': '假绿',
  'false-alarm': '假红',
  'silent-skip': '静默跳过',
  encoding: '编码',
  'out-of-bounds': '越权',
  identity: '身份',
  environment: '环境耦合',
  'crash-as-finding': '崩溃冒充',
  'conflicting-accounts': '口径',
};

const RESERVED_VARIABLES = 'PATH HOME TMPDIR REPO TRUTH EXIT OUTPUT RED_EXIT RED_OUTPUT'.split(' ');

export const words = z.string().regex(/\S/, 'It must not be blank.');
export const severity = z.enum(['high', 'medium', 'low']);
export const cardId = z.string().regex(/^(?!-|.*--|.*-$)[a-z0-9-]+$/, 'Use lower-case words joined by hyphens.');

const script = z.string();

const expectation = z
  .strictObject({
    exit: z
      .union([z.int().min(0).max(255), z.literal('nonzero')], 'Give a number from 0 to 255, or "nonzero".')
      .optional()
      .describe('The exit code of the checker.'),
    output: z.array(words).min(1).optional().describe('Texts that its output holds. $TRUTH and vars are filled in.'),
    not_output: z.array(words).min(1).optional().describe('Texts that its output does not hold.'),
    files: z
      .record(repositoryPath, z.union([z.boolean(), words], 'Give true, false, or a text that the file holds.'))
      .refine((files) => Object.keys(files).length > 0, 'Name at least one file.')
      .optional()
      .describe('Paths in the scratch folder after the run: true (exists), false (absent), or a text that it holds.'),
    check: words
      .optional()
      .describe(
        'Shell that must succeed after the run. It sees $EXIT, $TRUTH, $RED_EXIT and two files: $OUTPUT, $RED_OUTPUT.',
      ),
    crash: z.literal(true).optional().describe('The checker crashes. Otherwise a crash meets no expectation.'),
  })
  .refine((given) => Object.keys(given).length > 0, 'An expectation with no condition decides nothing.');

const withoutCrash = expectation.refine(({ crash }) => !crash, 'A crash is never sound behaviour.');

const entry = z
  .strictObject({
    target: words.describe('What reports call this checker.'),
    ref: repositoryPath
      .optional()
      .describe('Its file: toys/NAME in the toys folder, or a path from the repository root.'),
    cmd: words.optional().describe('The command that starts it. Default: run `ref` by its extension.'),
    observed: words.optional().describe('A note for readers; never compared. For not-applicable, the reason.'),
    verdict: z.enum(['sound', 'flawed', 'not-applicable']).describe('Which expectation this checker meets.'),
  })
  .refine(
    ({ verdict, ref, cmd, observed }) => (verdict === 'not-applicable' ? observed : (ref ?? cmd)) !== undefined,
    'Give "ref" or "cmd"; or, for a not-applicable specimen, the reason in "observed".',
  );

export const cardSchema = z
  .strictObject({
    [VERSION_KEY]: z
      .literal(CARD_VERSION, `Write the number ${CARD_VERSION}, unquoted. A later version needs a later verigraph.`)
      .describe('The version of the card format.'),
    id: cardId.describe('Unique among the cards of a folder.'),
    title: words.describe('The flaw, in one sentence.'),
    catches: z
      .array(z.enum(Object.keys(TAGS)))
      .min(1)
      .max(3)
      .describe('The kinds of failure that the card exposes.'),
    severity: severity.describe('high: bad work gets through. medium: a misleading result. low: noise.'),
    deps: z.array(words).describe('Programs that the card needs. It is skipped where one is missing.'),
    vars: z
      .record(variableName, z.string())
      .refine(
        (vars) => RESERVED_VARIABLES.every((name) => !(name in vars)),
        `These names are taken: ${RESERVED_VARIABLES.join(', ')}.`,
      )
      .default({})
      .describe('Variables for the scripts, with their defaults. `--set` changes them to suit another checker.'),
    inputs: z.array(repositoryPath).default([]).describe('Other files, folders or patterns that the checkers read.'),
    setup: script.default('').describe('Shell that builds the clean situation in an empty folder.'),
    // An empty script is accepted here. The proof then fails, and the experiment is reported as void.
    inject: script.nullable().describe('Shell that adds the fault to the clean situation.'),
    proof: words.describe('Shell that fails before `inject` and succeeds after it, and changes nothing.'),
    truth: script.default('').describe('Shell that prints the right answer without the checker. It becomes $TRUTH.'),
    red_control: words.optional().describe('Shell that adds a plain fault instead, which any fitting checker reports.'),
    run: words.describe('Shell that calls the checker, as `subject ARGUMENTS`.'),
    expect: z
      .strictObject({
        sound: withoutCrash.describe('What a sound checker does with the fault.'),
        flawed: expectation.describe('What a checker with this flaw does with it.'),
        control: withoutCrash.default({ exit: 0 }).describe('What every checker does with the clean situation.'),
      })
      .describe('Outcomes that a machine can decide. All conditions of one must hold.'),
    timeout: z.number().positive().max(3600).default(60).describe('Seconds allowed for each trial.'),
    evidence: words.describe('What a reproduction shows, with a number or a command.'),
    source: words.describe('Where this class of fault comes from.'),
    applies_to: z.array(words).min(1).describe('The kinds of checker that the card suits.'),
    limits: words.optional().describe('Where the card does not hold.'),
    verify: z.array(entry).min(1).describe('The specimens: checkers to try, each with its known verdict.'),
  })
  .meta({ title: 'verigraph probe card' });

export type Card = z.infer<typeof cardSchema>;
/** One entry of a card's `verify`, which the manual calls a specimen. */
export type CheckerEntry = z.infer<typeof entry>;
export type Expectation = z.infer<typeof expectation>;
