// Says whether a client's server, skill and hook would work, and changes nothing.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import type { CodingAgent } from './coding-agents';
import { isFromOlderVersion, partsOf } from './hooks';
import { find } from './launch';
import { partsOfEntry } from './servers';
import { Settings } from './settings';
import { SkillLink } from './skill';

/** A part works unless it has a problem. Each of those is a sentence or two, with the cure. */
export interface Finding { part: 'server' | 'skill' | 'hook'; problems: string[]; isUsersOwn?: boolean }

const START_MS = 20_000;

/** Starts the program for its version. A Node that is there may yet lack a library. */
async function whyNotStarted([program = '', ...script]: string[]): Promise<string | undefined> {
  const found = await find(program);
  const gone = found ? script.find((file) => !existsSync(file)) : program;
  if (!found || gone) return `${gone ?? program} is gone.`;
  return promisify(execFile)(found, [...script, '--version'], { timeout: START_MS }).then(() => undefined, () => `${[program, ...script].join(' ')} does not start.`);
}

export async function checkAgent(agent: CodingAgent, name: string): Promise<Finding[]> {
  const [settings, skill] = [await Settings.open(agent), await SkillLink.open(agent.folder)];
  const cured = (cause?: string | false): string[] => cause ? [`${cause} Run \`review-reader setup ${name}\`.`] : [];
  const { server, stopHook: hook } = settings;
  const [ofServer, ofHook] = [server && partsOfEntry(server), hook && partsOf(hook, agent.hooks.shell)];
  const isOld = hook && isFromOlderVersion(hook, agent.hooks.shell);
  return [
    {
      part: 'server', isUsersOwn: server && !ofServer,
      problems: [
        ...cured(server ? ofServer && await whyNotStarted(ofServer.start) : `It is not in ${agent.server.file}.`),
        ...server?.enabled === false ? [`Its entry in ${agent.server.file} sets enabled to false. Remove that setting.`] : [],
      ],
    },
    {
      part: 'skill', isUsersOwn: skill.isUsersOwn,
      problems: cured(!skill.works && `There is no skill at ${skill.path}.${skill.isUsersOwn ? ' Delete what is there.' : ''}`),
    },
    {
      part: 'hook', isUsersOwn: hook && !ofHook,
      problems: [
        ...cured(hook ? ofHook && (await whyNotStarted(ofHook.start) ?? (isOld && 'An older version wrote it.')) : `It is not in ${agent.hooks.file}.`),
        ...await settings.whyHookIsOff(),
      ],
    },
  ];
}
