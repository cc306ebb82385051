// How a client is to start this program, even if it starts with a short PATH.
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { locate } from '../system/locate';

const IS_WINDOWS = process.platform === 'win32';

export interface Launch {
  node: string;
  script: string;
  /** The flag that names the folders of git and gh, or nothing. */
  pathFlag: string[];
}

/** A link such as /opt/homebrew/bin/node outlasts an upgrade, and what it leads to does not. Only fnm's are gone with the shell. */
async function lasting(link: string | undefined, real: string): Promise<string> {
  return link && !link.includes('fnm_multishells') && await realpath(link).catch(() => '') === await realpath(real) ? link : realpath(real);
}

export async function launchOf(dist: string): Promise<Launch> {
  const find = (name: string): Promise<string | undefined> => locate(name, process.env).catch(() => undefined);
  const folders = new Set((await Promise.all([find('gh'), find('git')])).flatMap((program) => program ? path.dirname(program) : []));
  return {
    node: await lasting(await find('node'), process.execPath),
    script: await lasting(process.argv[1], path.join(dist, 'cli.cjs')),
    pathFlag: folders.size > 0 && !IS_WINDOWS ? ['--path', [...folders].join(path.delimiter)] : [],
  };
}

/**
 * A hook is a line for a shell. On Windows that may be cmd, PowerShell or bash, which agree only on a bare program
 * and on double quotes. There every program gets the user's whole PATH.
 */
export function commandLine({ node, script }: Launch, args: string[]): string {
  if (IS_WINDOWS) return ['node', `"${script.replaceAll('\\', '/')}"`, ...args].join(' ');
  return [node, script, ...args].map((word) => /^[\w/.:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`).join(' ');
}
