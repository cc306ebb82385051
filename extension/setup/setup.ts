// Gives coding agents the MCP server, the skill and the hook, for the user, or takes them away again.
import path from 'node:path';
import { messageOf } from '../core/protocol';
import { checkAgent, type Finding } from './check';
import { type CodingAgent, agentsIn } from './coding-agents';
import { removeIfEmpty } from './file';
import { editHooks } from './hooks';
import { type Launch, launchOf, onPath } from './launch';
import { AGENT_NAMES, type AgentName } from './names';
import { partsOfEntry, SERVER_NAME } from './servers';
import { Settings } from './settings';
import { SkillLink } from './skill';

export interface Report { title: string; done: string[]; toDo: string[]; failure?: string }

export interface Checked { title: string; findings: Finding[]; failure?: string }

/** Without `launch` it removes. `others` are the clients that this run leaves alone. */
interface Request { launch?: Launch; dist: string; others: CodingAgent[] }

const AFTERWARDS = 'Restart any agent that is running. Each still asks before it uses a tool, until you allow that in its own settings.';

/** npm installs a client as a .cmd on Windows. */
function isOnPath(name: string): boolean {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return endings.some((end) => onPath(name + end));
}

/** Without names, it takes each client that is on the PATH or was set up before. */
async function choose(names: AgentName[], agents: Record<AgentName, CodingAgent>): Promise<AgentName[]> {
  if (names.length > 0) return [...new Set(names)];
  const isFound = await Promise.all(AGENT_NAMES.map(async (name) => isOnPath(name) || Settings.isSetUp(agents[name])));
  if (!isFound.includes(true)) throw new Error(`None of ${AGENT_NAMES.join(', ')} is on the PATH. Install one, or name it, as in \`review-reader setup claude\`.`);
  return AGENT_NAMES.filter((_, i) => isFound[i]);
}

export async function checkAgents(names: AgentName[]): Promise<Checked[]> {
  const agents = agentsIn(process.env);
  return Promise.all((await choose(names, agents)).map(async (name) => {
    const { title } = agents[name];
    return checkAgent(agents[name], name).then((findings) => ({ title, findings }), (error: unknown) => ({ title, findings: [], failure: messageOf(error) }));
  }));
}

/** One client's failure costs only that client. */
export async function setUpAgents(names: AgentName[], { removes, dist }: { removes: boolean; dist: string }): Promise<Report[]> {
  const agents = agentsIn(process.env);
  const chosen = removes && names.length === 0 ? [...AGENT_NAMES] : await choose(names, agents);
  const request = { launch: removes ? undefined : await launchOf(dist), dist, others: AGENT_NAMES.flatMap((name) => chosen.includes(name) ? [] : agents[name]) };
  const reports: Report[] = [];
  for (const name of chosen) {
    const report: Report = { title: agents[name].title, done: [], toDo: [] };
    await setUp(agents[name], request, report).catch((error: unknown) => { report.failure = messageOf(error); });
    reports.push(report);
  }
  if (!removes) reports.findLast(({ failure }) => !failure)?.toDo.push(AFTERWARDS);
  return reports;
}

async function sharerOf(skill: SkillLink, others: CodingAgent[]): Promise<CodingAgent | undefined> {
  for (const other of others) {
    const isShared = await SkillLink.open(other.folder).then((theirs) => theirs.dependsOn(skill)).catch(() => false);
    if (isShared && await Settings.isSetUp(other)) return other;
  }
  return undefined;
}

/** Everything is read, edited and checked before anything is written, so a refusal leaves the client as it was. */
async function setUp(agent: CodingAgent, { launch, dist, others }: Request, report: Report): Promise<void> {
  const { title, folder, server, hooks } = agent;
  const settings = await Settings.open(agent);
  const { serverFile, hooksFile, server: entry } = settings;
  const isServerUsers = entry !== undefined && !partsOfEntry({ ...entry }, launch);
  const byClient = isServerUsers ? undefined : server.registry.edit(serverFile, launch);
  const serverChanges = serverFile.hasChanged || byClient !== undefined;
  const [withoutHooks, trusted] = [hooksFile.text, settings.countTrusted()];
  const isHookUsers = editHooks(hooksFile, hooks, launch, settings.isTrusted);
  const hooksChange = hooksFile.text !== withoutHooks;
  const skill = await SkillLink.open(folder);
  const sharer = !launch && skill.works ? await sharerOf(skill, others) : undefined;
  const linking = sharer ? undefined : await skill.plan(launch && dist);
  if (serverChanges) await serverFile.refuseIfReadOnly();
  if (hooksChange) await hooksFile.refuseIfReadOnly();

  const tell = (what: string, hasChanged: boolean, where: string): void => {
    if (hasChanged) report.done.push(launch ? `Put ${what} in ${where}.` : `Removed ${what} from ${where}.`);
  };
  await byClient?.();
  await serverFile.save();
  tell('the MCP server', serverChanges, server.file);
  if (hooksFile !== serverFile) await hooksFile.save();
  tell('the hook', hooksChange, hooks.file);
  await linking?.();
  tell('the skill', linking !== undefined, path.dirname(skill.path));
  if (!launch && report.done.length > 0) for (const left of [path.dirname(skill.path), path.dirname(hooks.file), folder]) await removeIfEmpty(left);
  if (report.done.length === 0) report.done.push(launch ? 'It was set up already.' : 'There was nothing to remove.');
  if (sharer) report.done.push(`The skill stays, as ${sharer.title} shares it.`);

  const cure = launch ? 'For the usual one, delete it and run this again.' : 'Delete it yourself if you no longer want it.';
  if (isServerUsers) report.toDo.push(`The server "${SERVER_NAME}" in ${server.file} is your own, and was kept. ${cure}`);
  if (isHookUsers) report.toDo.push(`Review Reader's hook in ${hooks.file} is your own, and was kept. ${cure}`);
  if (launch && skill.isUsersOwn) report.toDo.push(`${skill.path} is your own, and was kept. ${cure}`);
  if (settings.countTrusted() < trusted) report.toDo.push(`In ${title}, type /hooks and trust your own hooks anew. They have moved in the list, and do not run until then.`);
  if (launch) report.toDo.push(...await settings.whyHookIsOff(), ...agent.toDo ? [agent.toDo] : []);
}
