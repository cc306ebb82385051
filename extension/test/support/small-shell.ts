// Starts git from a small shell. Node starts a program by forking, which costs a test's large process ten times what git does.
import childProcess, { execFileSync, spawn, type SpawnOptions, spawnSync } from 'node:child_process';
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';

interface Start { cwd: string; env: NodeJS.ProcessEnv; input?: Buffer }
interface Ended { status: number | null; stdout: Buffer; stderr: Buffer }

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** It talks through named pipes, because Node can wait for those without returning to the event loop. */
class Shell {
  private readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rr-shell-'));
  private readonly commands: number;
  private readonly statuses: number;

  constructor() {
    process.once('exit', () => { fs.rmSync(this.folder, { recursive: true, force: true }); });
    execFileSync('mkfifo', ['commands', 'statuses'], { cwd: this.folder });
    spawn('sh', ['-c', 'exec sh <commands >statuses'], { cwd: this.folder, stdio: 'ignore' }).unref();
    this.commands = fs.openSync(this.file('commands'), 'w');
    this.statuses = fs.openSync(this.file('statuses'), 'r');
  }

  run(program: string, args: string[], { cwd, env, input }: Start): Ended {
    if (input?.length) fs.writeFileSync(this.file('in'), input);
    const variables = Object.entries(env).flatMap(([name, value]) => value === undefined ? [] : [`${name}=${value}`]);
    const command = ['env', '-i', ...variables, program, ...args].map(quoted).join(' ');
    fs.writeFileSync(this.commands, `(cd ${quoted(path.resolve(cwd))} && exec ${command}) <${input?.length ? 'in' : '/dev/null'} >out 2>err; echo $?\n`);
    const status = Buffer.alloc(8);
    const size = fs.readSync(this.statuses, status);
    if (size === 0) throw new Error('The shell that starts git has ended.');
    return { status: Number(status.toString('utf8', 0, size)), stdout: this.take('out'), stderr: this.take('err') };
  }

  /** ext4 would write a file to the disk each time that it is overwritten. */
  private take(name: string): Buffer {
    const content = fs.readFileSync(this.file(name));
    fs.unlinkSync(this.file(name));
    return content;
  }

  private file(name: string): string {
    return path.join(this.folder, name);
  }
}

let shell: Shell | undefined;

function run(program: string, args: string[], start: Start): Ended {
  if (process.platform === 'win32') return spawnSync(program, args, { ...start, maxBuffer: Infinity }); // Windows does not fork
  shell ??= new Shell();
  return shell.run(program, args, start);
}

/** Gives git's output, or throws if git fails. */
export function runGit(args: string[], start: Start): Buffer {
  const { status, stdout, stderr } = run('git', args, start);
  if (status !== 0) throw new Error(`git ${args.join(' ')} failed in ${start.cwd}: ${String(stderr)}`);
  return stdout;
}

/** What the product uses of a child process. It cannot be ended early. */
class ShellChild extends EventEmitter {
  readonly stdin = new PassThrough();
  readonly stdout = new PassThrough();
  readonly stderr = new PassThrough();

  constructor(program: string, args: string[], start: Start) {
    super();
    void buffer(this.stdin).then((input) => {
      const { status, stdout, stderr } = run(program, args, { ...start, input });
      this.stdout.end(stdout);
      this.stderr.end(stderr);
      setImmediate(() => this.emit('close', status));
    });
  }

  kill(): void {
    // git has ended by the time that anything else can run.
  }
}

/** Sends the product's runs of the installed git through the shell too. A git of a test's own still gets a real child process. */
export function startGitFromShell(): void {
  if (process.platform === 'win32') return;
  const installed = run('sh', ['-c', 'command -v git'], { cwd: '.', env: process.env }).stdout.toString().trim();
  const realSpawn = spawn;
  const replacement = (program: string, args: string[], options?: SpawnOptions): unknown => {
    const { cwd, env = process.env } = options ?? {};
    const isUsual = program === installed && typeof cwd === 'string' && fs.existsSync(cwd);
    return isUsual ? new ShellChild(program, args, { cwd, env }) : realSpawn(program, args, options ?? {});
  };
  Object.assign(childProcess, { spawn: replacement });
  syncBuiltinESMExports();
}
