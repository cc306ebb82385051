// The commands behind the walkthrough. Its steps wait for the context keys that are set here, so a click alone ticks none.
import * as vscode from 'vscode';
import { messageOf } from '../core/protocol';
import type { Access } from '../core/results';
import { CHORES } from '../toolbox/job';
import { notify, whileSaying } from './notify';
import type { Window } from './window';

interface Outcome { passed: boolean; message: string }

const CHECK_COMMAND = 'review-reader.checkSetup';
const READ_COMMAND = 'review-reader.walkthrough.read';

const setContext = (key: string, value: boolean): Thenable<unknown> => vscode.commands.executeCommand('setContext', `review-reader.${key}`, value);

async function check(window: Window): Promise<Outcome> {
  const { value, notes } = await whileSaying('Checking gh and the login', () =>
    window.toolbox.run<Access>(CHORES.checkSetup, {}).catch((error: unknown) => ({ value: { hasGh: false, isLoggedIn: false }, notes: [messageOf(error)] })));
  await setContext('hasGh', value.hasGh);
  await setContext('isLoggedIn', value.isLoggedIn);
  return { passed: value.isLoggedIn, message: notes.join(' ') };
}

/** A notification without a button is cut to one line, which would hide the cure. */
function tell({ passed, message }: Outcome): void {
  const [title, command] = passed ? ['Show Review Comments', READ_COMMAND] : ['Check Again', CHECK_COMMAND];
  notify(!passed, message, { title, act: () => vscode.commands.executeCommand(command) });
}

async function checkAndTell(window: Window): Promise<void> {
  const outcome = await check(window);
  tell(outcome);
  if (outcome.passed) await window.afterChange(); // the status bar may still be backing off from the failure that was just cured
}

/** The command reports whether it could read the review. */
async function runStep(window: Window, command: string, doneKey: string): Promise<void> {
  const outcome = await check(window);
  if (!outcome.passed) return tell(outcome);
  if (!await vscode.commands.executeCommand<boolean>(command)) return;
  await setContext(doneKey, true);
  await window.afterChange(); // as above
}

export function registerWalkthrough(window: Window): vscode.Disposable[] {
  return [
    vscode.commands.registerCommand(CHECK_COMMAND, () => checkAndTell(window)),
    vscode.commands.registerCommand(READ_COMMAND, () => runStep(window, 'review-reader.showComments', 'hasRead')),
    vscode.commands.registerCommand('review-reader.walkthrough.list', () => runStep(window, 'review-reader.listOpen', 'hasListed')),
  ];
}
