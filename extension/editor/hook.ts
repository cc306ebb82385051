// Gives VS Code's chat the hook. It is a file of its own, so that neither this nor `setup copilot` takes away the other's.
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../core/protocol';
import { COPILOT_HOOKS, SETUP_HOOKS_FILE, usualCopilotFolder } from '../setup/copilot-hooks';
import { SettingsFile } from '../setup/file';
import { editHooks } from '../setup/hooks';
import { foldersOf, type Launch } from '../setup/launch';
import { gitApi } from './git';
import { notify } from './notify';
import { settings } from './window';

const ON_COMMAND = 'review-reader.keepAgentsGoing';
const OFF_COMMAND = 'review-reader.letAgentsStop';
/** Set once the user has been offered the hook, or has chosen by a command. */
const HAS_CHOSEN = 'hookWasOffered';

const hasHookOfSetup = (): boolean => existsSync(path.join(usualCopilotFolder(), 'hooks', SETUP_HOOKS_FILE));

export class EditorHook {
  // The Local harness reads only the usual folder, wherever COPILOT_HOME points.
  private readonly files = [...new Set([usualCopilotFolder(), process.env.COPILOT_HOME || usualCopilotFolder()])]
    .map((folder) => path.join(folder, 'hooks', 'review-reader-vscode.json'));

  constructor(private readonly context: vscode.ExtensionContext, private readonly log: (line: string) => void) {}

  private get isOn(): boolean {
    return this.files.some((file) => existsSync(file));
  }

  register(): vscode.Disposable[] {
    this.renew();
    return [
      vscode.commands.registerCommand(ON_COMMAND, () => this.turn(true)),
      vscode.commands.registerCommand(OFF_COMMAND, () => this.turn(false)),
      vscode.workspace.onDidChangeConfiguration((change) => { if (change.affectsConfiguration('reviewReader.ghPath')) this.renew(); }),
    ];
  }

  /** For when an agent begins to follow. */
  readonly offer = (): void => {
    if (this.isOn || hasHookOfSetup() || this.context.globalState.get(HAS_CHOSEN)) return;
    void this.context.globalState.update(HAS_CHOSEN, true);
    notify(false, 'An agent means to take this pull request to ready, but may stop before that. A hook in ~/.copilot/hooks can send it back to work.',
      { title: 'Keep Agents Going Until Ready', act: () => this.turn(true) });
  };

  /** An update of the extension or of VS Code moves the programs that the hook names. */
  private renew(): void {
    if (this.isOn) this.write(true).catch((error: unknown) => { this.log(`The hook was not renewed: ${messageOf(error)}`); });
  }

  private async launch(): Promise<Launch> {
    const script = this.context.asAbsolutePath(path.join('dist', 'cli.cjs'));
    return { node: process.execPath, script, folders: await foldersOf('gh', gitApi()?.git.path ?? 'git'), editor: { gh: settings().get('ghPath') } };
  }

  private async write(isOn: boolean): Promise<void> {
    const launch = isOn ? await this.launch() : undefined;
    for (const name of this.files) {
      const file = await SettingsFile.open(name);
      editHooks(file, COPILOT_HOOKS, launch);
      await file.save();
    }
    await vscode.commands.executeCommand('setContext', 'review-reader.hasHook', this.isOn);
  }

  private async turn(isOn: boolean): Promise<void> {
    await this.context.globalState.update(HAS_CHOSEN, true);
    try {
      await this.write(isOn);
    } catch (error) {
      return notify(true, messageOf(error));
    }
    if (!isOn && this.isOn) return notify(true, `${this.files.join(' or ')} has changes of your own, and was kept. Delete it yourself.`);
    if (!isOn) return notify(false, `The hook is removed.${hasHookOfSetup() ? ' That of `review-reader setup copilot` still holds chats, until you run that with --remove.' : ''}`);
    const areHooksOff = vscode.workspace.getConfiguration('chat').get('useHooks') === false;
    notify(areHooksOff, areHooksOff ? 'The hook is in place, but chat runs none while the setting chat.useHooks is off.'
      : 'A chat that follows a pull request is now sent back to work until that is ready. This holds from the next new chat.',
    { title: 'Undo', act: () => this.turn(false) });
  }
}
