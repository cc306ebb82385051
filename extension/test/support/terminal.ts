// Runs the built command line as a process, against the GitHub stand-in.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { TestContext } from 'node:test';
import type { Command } from '../../core/protocol';
import { ghInProcess, usesRealGh } from './gh-in-process';
import { dist, testEnv } from './headless';
import { temporaryFolder } from './repository';
import type { World } from './scenarios';

/** The options of a test that starts the program. Its gh is a script with a #! line, and reaches the stand-in over a Unix socket. */
export const needsUnix = { skip: process.platform === 'win32' && 'needs a Unix socket' };

export interface Ran { status: number | null; stdout: string; stderr: string }

export interface Start {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** The input stays open if this is null. */
  stdin?: string | Buffer | null;
  /** Makes all three streams claim to be a terminal of this width. */
  columns?: number;
  /** Code that runs in the process before the program. */
  preload?: string;
}

export type Cli = (args: string[], start?: Start) => Promise<Ran> & { child: ChildProcess };

/** Gives a folder with a `gh` that hands each run to the in-process gh. */
async function forwardingGh(t: Pick<TestContext, 'after'>, env: NodeJS.ProcessEnv): Promise<string> {
  const folder = temporaryFolder();
  const socket = path.join(folder, 'gh.sock');
  const server = net.createServer({ allowHalfOpen: true }, (connection) => {
    let request = '';
    connection.setEncoding('utf8').on('error', () => undefined).on('data', (part: string) => { request += part; }).on('end', () => {
      if (request) void ghInProcess(JSON.parse(request) as Command, { env, timeoutMs: 30_000 }).then((output) => connection.end(JSON.stringify(output)));
    });
  });
  await once(server.listen(socket), 'listening');
  t.after(() => server.close());
  fs.writeFileSync(path.join(folder, 'gh'), `#!${process.execPath}
    const { text } = require('node:stream/consumers');
    text(process.stdin).then(async (stdin) => {
      const connection = require('node:net').connect(${JSON.stringify(socket)});
      connection.end(JSON.stringify({ dir: process.cwd(), args: process.argv.slice(2), stdin }));
      const { exitCode, stdout, stderr } = JSON.parse(await text(connection));
      process.stdout.write(stdout);
      process.stderr.write(stderr);
      process.exitCode = exitCode;
    });`, { mode: 0o755 });
  return folder;
}

export async function cliIn(t: Pick<TestContext, 'after'>, { repository, github }: Pick<World, 'repository' | 'github'>, program = `${dist}/cli.cjs`): Promise<Cli> {
  const env = testEnv({ ...github.env, TERM: 'xterm', NO_COLOR: undefined, FORCE_COLOR: undefined, COLUMNS: undefined });
  if (!usesRealGh) env.PATH = `${await forwardingGh(t, env)}${path.delimiter}${env.PATH ?? ''}`;
  return (args, { cwd = repository.root, stdin = '', columns, preload = '', ...start } = {}) => {
    const pretence = columns ? `for (const name of ['stdin', 'stdout', 'stderr']) Object.assign(process[name], { isTTY: true, columns: ${columns} });` : '';
    const script = path.join(temporaryFolder(), 'preload.cjs');
    fs.writeFileSync(script, `if (require('node:worker_threads').isMainThread) { ${pretence} ${preload} }`);
    const child = spawn(process.execPath, ['--require', script, program, ...args], { cwd, env: { ...env, ...start.env } });
    if (stdin !== null) child.stdin.on('error', () => undefined).end(stdin);
    const ran = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(([stdout, stderr]) => ({ status: child.exitCode, stdout, stderr }));
    return Object.assign(ran, { child });
  };
}
