import type { Explanation, GateCard } from './cards.ts';
import type { CommandFacts, Hazard } from './command.ts';
import type { Verdict } from './verdict.ts';

const HAZARDS: Record<Hazard, Explanation> = {
  'or-true': {
    cause: 'A fallback such as "|| true", or "-" before a line of a Makefile, throws the exit status away.',
    remedy: 'Remove it, so that the failure ends the command.',
  },
  pipe: {
    cause: "A pipeline exits with its last command's status, which hides the checker's.",
    remedy: 'Put "set -o pipefail;" first and run it with bash, or write to a file instead of a pipe.',
  },
  background: {
    cause: 'A command runs in the background ("&"), and nothing collects its exit status.',
    remedy: 'Run it in the foreground, or "wait" for its process id.',
  },
  sequence: {
    cause: 'Of commands joined by ";" or a new line, only the last one decides the exit status.',
    remedy: 'Join them with "&&", or put "set -e" first.',
  },
};

const REWRITES = {
  cause: 'The gate repairs the file and then passes, so the fault stays in the repository.',
  remedy: 'Check instead of fixing: drop --fix or --write, or use --check.',
};
const GOFMT_LISTS = {
  cause: 'gofmt -l lists the file and exits 0.',
  remedy: 'Fail on any output: files=$(gofmt -l .) && echo "$files" && test -z "$files"',
};
const LISTS_FILES = {
  cause: 'The command names its files one by one, so it never sees a new one.',
  remedy: 'Name the folder or a pattern instead, or let the tool find its files.',
};
const STATUS_LOST = {
  cause: 'The gate met the fault and still exited 0: something between the checker and the command drops its status.',
  remedy: "Pass the checker's exit status on, through every script and wrapper.",
};

/** The likely cause of a miss, and its remedy. */
export function explainMiss(card: GateCard, { attempt, seen }: Verdict, command: CommandFacts): Explanation {
  if (seen === 'rewrote') return REWRITES;
  const { words, paths, hazards, lenientFlag: flag } = command;
  const hazard = (Object.keys(HAZARDS) as Hazard[]).find((known) => hazards.includes(known));
  const lostStatus = flag
    ? { cause: `${flag} makes the checker exit 0 whatever it finds.`, remedy: 'Remove the flag.' }
    : hazard && HAZARDS[hazard];
  if (attempt.fault.stub) return lostStatus ?? card;
  if (seen) {
    const onlyLists = words.includes('gofmt') && card.gates.includes('format');
    return lostStatus ?? (onlyLists ? GOFMT_LISTS : (card['when-seen'] ?? STATUS_LOST));
  }
  if (attempt.neighbour && paths.includes(attempt.neighbour)) return LISTS_FILES;
  // A test that left no mark never ran. For any other fault, the checker may have failed without printing its name.
  return attempt.evidence !== 'mark' && hazard === 'or-true' ? HAZARDS[hazard] : card;
}
