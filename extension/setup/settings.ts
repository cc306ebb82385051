// One client's settings as they are, or as they would be once the edits to its files are saved.
import type { CodingAgent } from './coding-agents';
import { SettingsFile } from './file';
import { type Hook, hooksIn, runsUs } from './hooks';
import { Json } from './json';
import type { Entry } from './servers';
import { tomlAt } from './toml';

export class Settings {
  private constructor(readonly agent: CodingAgent, readonly serverFile: SettingsFile, readonly hooksFile: SettingsFile) {}

  static async open(agent: CodingAgent): Promise<Settings> {
    const serverFile = await SettingsFile.open(agent.server.file);
    return new Settings(agent, serverFile, agent.hooks.file === agent.server.file ? serverFile : await SettingsFile.open(agent.hooks.file));
  }

  /** One whose settings cannot be read may be. */
  static isSetUp(agent: CodingAgent): Promise<boolean> {
    return Settings.open(agent).then((settings) => (settings.server ?? settings.stopHook) !== undefined).catch(() => true);
  }

  get server(): Entry | undefined {
    return this.agent.server.registry.entryIn(this.serverFile);
  }

  get stopHook(): Hook | undefined {
    return hooksIn(new Json(this.hooksFile), this.agent.hooks.events.stop).find(runsUs);
  }

  readonly isTrusted = (event: string, hook: Hook): boolean => this.agent.isTrusted?.(this.serverFile, event, hook) ?? false;

  /** Counts those of the user's own hooks whose trust an edit of ours can cost. */
  countTrusted(): number {
    const json = new Json(this.hooksFile);
    return Object.values(this.agent.hooks.events).flatMap((event) => hooksIn(json, event).filter((hook) => !runsUs(hook) && this.isTrusted(event, hook))).length;
  }

  /** Says, with the cure, why the client would not run the stop hook that it has. */
  async whyHookIsOff(): Promise<string[]> {
    const { title, hooks, isTrusted } = this.agent;
    const causes: string[] = [];
    for (const { file, keys, value } of hooks.offSwitches) {
      const found = await SettingsFile.open(file).then((read) => file.endsWith('.toml') ? tomlAt(read, keys) : new Json(read).get(keys)).catch(() => undefined);
      if (found === value) causes.push(`${title} is told to run no hook, as ${file} sets ${keys.join('.')} to ${String(value)}. Remove that setting.`);
    }
    const hook = this.stopHook;
    if (hook && isTrusted && !this.isTrusted(hooks.events.stop, hook)) {
      causes.push(`In ${title}, type /hooks and trust Review Reader's hook, anew if you have done so before. Until then it does not run.`);
    }
    return causes;
  }
}
