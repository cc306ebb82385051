// Finds git and gh.
import { access, constants, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { Failure } from '../core/protocol';

/** An editor started from the Dock or the Start menu often lacks these on its PATH. */
function usualFolders(env: NodeJS.ProcessEnv): string[] {
  if (process.platform !== 'win32') {
    return ['/opt/homebrew/bin', '/usr/local/bin', '/usr/bin', '/opt/local/bin', '/home/linuxbrew/.linuxbrew/bin', '/snap/bin', path.join(homedir(), '.local/bin')];
  }
  const roots = [env.ProgramFiles, env['ProgramFiles(x86)'], env.LOCALAPPDATA && path.join(env.LOCALAPPDATA, 'Programs')];
  return [...roots.flatMap((root) => root ? [path.join(root, 'GitHub CLI'), path.join(root, 'Git', 'cmd')] : []), path.join(homedir(), 'scoop', 'shims')];
}

async function isProgram(file: string): Promise<boolean> {
  try {
    await access(file, constants.X_OK);
    return (await stat(file)).isFile();
  } catch {
    return false;
  }
}

/** Always gives an absolute path: for a bare name, Windows would run a gh.exe that lies in the repository. */
export async function locate(nameOrPath: string, env: NodeJS.ProcessEnv): Promise<string> {
  const wanted = nameOrPath.replace(/^~(?=[\\/])/, homedir);
  const folders = path.isAbsolute(wanted) ? [''] : [...(env.PATH ?? '').split(path.delimiter), ...usualFolders(env)].filter((folder) => path.isAbsolute(folder));
  const name = process.platform === 'win32' && !path.extname(wanted) ? `${wanted}.exe` : wanted;
  for (const folder of folders) {
    if (await isProgram(path.join(folder, name))) return path.join(folder, name);
  }
  throw new Failure('missing', path.isAbsolute(wanted) ? `${wanted} is not a program` : 'it is not on the PATH or in a usual folder');
}

/** Adds the folders that `setup` found git and gh in, for a client that starts with a short PATH. */
export function withMorePath(env: NodeJS.ProcessEnv, folders?: string): NodeJS.ProcessEnv {
  return folders ? { ...env, PATH: [env.PATH, folders].filter(Boolean).join(path.delimiter) } : env;
}
