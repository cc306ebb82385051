// Gives coding agents the MCP server, the skill and the hooks, for the user, or takes them away again.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../core/protocol';
import { type CodingAgent, agentsIn } from './coding-agents';
import { removeIfEmpty, SettingsFile } from './file';
import { editHooks } from './hooks';
import { type Launch, launchOf } from './launch';
import { AGENT_NAMES, type AgentName } from './names';
import { linkSkill } from './skill';

export interface Report { title: string; done: string[]; toDo: string[]; failure?: string }

interface Request { removes: boolean; dist: string }

const AFTERWARDS = 'Restart any agent that is running. Each still asks before it uses a tool, until you allow that in its own settings.';

/** npm installs a client as a .cmd on Windows. */
function isOnPath(name: string): boolean {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return (process.env.PATH ?? '').split(path.delimiter).some((folder) => path.isAbsolute(folder) && endings.some((end) => existsSync(path.join(folder, name + end))));
}

/** One client's failure costs only that client. Without names, it removes from all, as one may have been uninstalled since. */
export async function setUpAgents(names: AgentName[], request: Request): Promise<Report[]> {
  const chosen = names.length > 0 ? new Set(names) : new Set(AGENT_NAMES.filter((name) => request.removes || isOnPath(name)));
  if (chosen.size === 0) throw new Error(`None of ${AGENT_NAMES.join(', ')} is on the PATH. Install one, or name it, as in \`review-reader setup claude\`.`);
  const [agents, launch] = [agentsIn(process.env), request.removes ? undefined : await launchOf(request.dist)];
  const reports: Report[] = [];
  for (const name of chosen) {
    const report: Report = { title: agents[name].title, done: [], toDo: [] };
    await setUp(agents[name], launch, request, report).catch((error: unknown) => { report.failure = messageOf(error); });
    reports.push(report);
  }
  reports.findLast(({ failure }) => !failure)?.toDo.push(AFTERWARDS);
  return reports;
}

/** Both files are read and edited before either is written, so one that is refused leaves the client as it was. */
async function setUp({ folder, server, hooks, toDo }: CodingAgent, launch: Launch | undefined, request: Request, report: Report): Promise<void> {
  const serverFile = await SettingsFile.open(server.file);
  const hooksFile = hooks.file === server.file ? serverFile : await SettingsFile.open(hooks.file);
  const byClient = server.registry(serverFile, launch);
  const serverChanges = serverFile.hasChanged || byClient !== undefined;
  const withoutHooks = hooksFile.text;
  editHooks(hooksFile, hooks, launch);
  const tell = (what: string, hasChanged: boolean, where: string): void => {
    if (hasChanged) report.done.push(launch ? `Put ${what} in ${where}.` : `Removed ${what} from ${where}.`);
  };

  await byClient?.();
  await serverFile.save();
  tell('the MCP server', serverChanges, server.file);
  if (hooksFile !== serverFile) await hooksFile.save();
  tell('the hooks', hooksFile.text !== withoutHooks, hooks.file);
  const { link, hasChanged, isUsersOwn } = await linkSkill(folder, request);
  tell('the skill', hasChanged, path.dirname(link));

  if (!launch && report.done.length > 0) for (const left of [path.dirname(hooks.file), folder]) await removeIfEmpty(left);
  if (report.done.length === 0) report.done.push(launch ? 'It was set up already.' : 'There was nothing to remove.');
  report.toDo.push(...toDo, ...isUsersOwn ? [`${link} is your own, and was kept. For the current skill, delete it and run this again.`] : []);
}
