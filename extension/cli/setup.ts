// `review-reader setup`: says what was done for each client, and what is left for the user.
import { BadInput } from '../core/protocol';
import type { Access } from '../core/results';
import { AGENT_NAMES, type AgentName } from '../setup/names';
import type * as Setup from '../setup/setup';
import { CHORES } from '../toolbox/job';
import { loadBundle } from './bundles';
import { EXIT } from './commands';
import { printableLines } from './printable';
import type { Session } from './session';
import type { Invocation } from './usage';

function say(heading: string, lines: string[]): void {
  console.log([heading, ...lines.flatMap(printableLines).map((line) => `  ${line}`)].join('\n'));
}

function agentNamed(typed: string): AgentName {
  const name = AGENT_NAMES.find((known) => known === typed);
  if (!name) throw new BadInput(`'${typed}' is not a client; the clients are ${AGENT_NAMES.join(', ')}.`);
  return name;
}

export async function setUp(session: Session, { ids, flags }: Invocation): Promise<number> {
  const names = ids.map(agentNamed);
  const removes = flags.remove === true;
  const reports = await (loadBundle('setup') as typeof Setup).setUpAgents(names, { removes, dist: __dirname });
  for (const { title, done, failure } of reports) say(title, failure ? [...done, `Failed: ${failure}`] : done);
  if (!removes) {
    const { value, notes } = await session.newToolbox().run<Access>(CHORES.checkSetup, {}, { signal: session.signal });
    if (value.isLoggedIn) say('GitHub', notes);
    const left = [...value.isLoggedIn ? [] : notes.slice(-1), ...reports.flatMap(({ toDo }) => toDo)];
    if (left.length > 0) say('Still to do', left.map((line) => `- ${line}`));
  }
  return reports.some(({ failure }) => failure) ? EXIT.failed : EXIT.ok;
}
