// A test-only extension. It runs the functions that a test posts to it inside the extension host.
import fs from 'node:fs';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { runInThisContext } from 'node:vm';
import * as vscode from 'vscode';
import { messageOf } from '../../../core/protocol';
import * as probe from './probe';

async function evaluate(request: http.IncomingMessage): Promise<object> {
  try {
    const { source, args } = JSON.parse(await text(request)) as { source: string; args: unknown[] };
    // tsx wraps named functions in a call to __name.
    const make = runInThisContext(`(require, probe, __name) => ${source}`) as (...scope: unknown[]) => (...args: unknown[]) => unknown;
    return { value: await make(require, probe, (named: unknown) => named)(vscode, ...args) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

export function activate(): void {
  const socket = process.env.TEST_DRIVER_SOCKET ?? '';
  fs.rmSync(socket, { force: true });
  http.createServer((request, response) => void evaluate(request).then((reply) => response.end(JSON.stringify(reply)))).listen(socket);
}
