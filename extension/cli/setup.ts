// `review-reader setup`: says what was done for each client, and what is left for the user.
import { BadInput, type Result } from '../core/protocol';
import type { Access } from '../core/results';
import type { Finding } from '../setup/check';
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

function sentencesOn({ part, problems, isUsersOwn }: Finding): string[] {
  if (problems.length > 0) return problems.map((problem) => `The ${part} would not work. ${problem}`);
  return [isUsersOwn ? `The ${part} is your own, and was not tried.` : `The ${part} would work.`];
}

export async function setUp(session: Session, { ids, flags }: Invocation): Promise<number> {
  const names = ids.map(agentNamed);
  const removes = flags.remove === true;
  const setup = loadBundle('setup') as typeof Setup;
  const checkLogin = (): Promise<Result<Access>> => session.newToolbox().run<Access>(CHORES.checkSetup, {}, { signal: session.signal });
  const withFailure = (lines: string[], failure?: string): string[] => failure ? [...lines, `Failed: ${failure}`] : lines;
  if (flags.check) {
    const [checked, { value, notes }] = await Promise.all([setup.checkAgents(names), checkLogin()]);
    for (const { title, findings, failure } of checked) say(title, withFailure(findings.flatMap(sentencesOn), failure));
    say('GitHub', notes);
    const works = value.isLoggedIn && checked.every(({ findings, failure }) => !failure && findings.every(({ problems }) => problems.length === 0));
    return works ? EXIT.ok : EXIT.failed;
  }

  const reports = await setup.setUpAgents(names, { removes, dist: __dirname });
  for (const { title, done, failure } of reports) say(title, withFailure(done, failure));
  const left = reports.flatMap(({ toDo }) => toDo);
  if (!removes) {
    const { value, notes } = await checkLogin();
    if (value.isLoggedIn) say('GitHub', notes);
    else left.unshift(...notes.slice(-1));
  }
  if (left.length > 0) say('Still to do', left.map((line) => `- ${line}`));
  return reports.some(({ failure }) => failure) ? EXIT.failed : EXIT.ok;
}
