// One VS Code window as a client of the toolbox.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as vscode from 'vscode';
import { ReviewService } from '../copilot/service';
import { builtFiles, Core } from '../core/core';
import type { Environment, Handlers, Options } from '../core/protocol';
import { Programs } from '../system/programs';
import { environmentOf, systemHandlers } from '../system/system';
import { type Client, Toolbox } from '../toolbox/toolbox';
import { referenceNameOf, type ToolName } from '../toolbox/tools';
import { discardHandler, findCopilot, reviewHandlers } from './copilot';
import { applyEdits, unsavedText } from './documents';
import { gitApi } from './git';
import type { Texts } from './texts';

const MAX_LOG_LINES = 500;
const DEFAULT_REVIEW_SECONDS = 300;
const MAX_REVIEW_SECONDS = 86_400;

/** For what a person asks of the toolbox. Its messages name no tool, and what it shows does not count as read by an agent. */
export const BY_CLICK: Options = { byClick: true, unseen: true };

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('reviewReader');
}

function reviewSeconds(): number {
  const seconds = Number(settings().get('reviewTimeoutSeconds'));
  return seconds > 0 ? Math.ceil(Math.min(seconds, MAX_REVIEW_SECONDS)) : DEFAULT_REVIEW_SECONDS;
}

function workspaceFolders(): { name: string; path: string }[] {
  return (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file').map(({ name, uri }) => ({ name, path: uri.fsPath }));
}

function repositoryRoots(): string[] {
  return gitApi()?.repositories.map(({ rootUri }) => rootUri.fsPath).sort() ?? [];
}

export class Window implements Client {
  readonly name = 'editor';
  readonly debugLog: string[] = [];
  readonly programs: Programs;
  readonly toolbox: Toolbox;

  private readonly listeners: (() => unknown)[] = [];
  private readonly id = randomUUID();
  private readonly core: Core;
  private readonly system: Handlers;
  private readonly service = new ReviewService(findCopilot);

  constructor(dist: string, private readonly texts: Texts) {
    this.core = new Core({ ...builtFiles(dist), log: this.log });
    this.programs = new Programs({ ghPath: () => settings().get('ghPath'), gitPath: () => gitApi()?.git.path, log: this.log });
    this.system = systemHandlers(this.programs, unsavedText);
    this.toolbox = new Toolbox(this.core, this);
  }

  readonly log = (line: string): void => {
    this.debugLog.push(`${new Date().toISOString()} ${line}`);
    this.debugLog.splice(0, this.debugLog.length - MAX_LOG_LINES);
  };

  readonly nameOf = (tool: ToolName): string => `#${referenceNameOf(tool)}`;

  /** The listener is called, and awaited, after each job that may have changed the comments or their lines. */
  onChange(listener: () => unknown): void {
    this.listeners.push(listener);
  }

  async afterChange(): Promise<void> {
    await Promise.all(this.listeners.map((listener) => listener()));
  }

  confirmsWrites(): boolean {
    return settings().get('confirmWrites') !== false;
  }

  options(): Options {
    return { reviewSeconds: reviewSeconds() };
  }

  handlers(onSent: () => void): Handlers {
    return {
      ...this.system, ...this.service.handlers(), ...reviewHandlers({ texts: this.texts, checkouts: () => this.checkouts(), onSent }, reviewSeconds()),
      edit: applyEdits, discard: discardHandler(this.service),
    };
  }

  /** The workspace's folders, and the repositories that lie in them. */
  checkouts(): string[] {
    const nested = repositoryRoots().filter((root) => vscode.workspace.getWorkspaceFolder(vscode.Uri.file(root)));
    return [...workspaceFolders().map((folder) => folder.path), ...nested];
  }

  async environment(folder?: string): Promise<Environment> {
    const folders = folder ? [{ name: path.basename(folder), path: folder }] : workspaceFolders();
    const environment = await environmentOf(folders, folder ? [] : repositoryRoots(), process.env);
    const trusted = [settings().get('trustedReviewers')].flat().filter((login) => typeof login === 'string');
    return { ...environment, window: this.id, isOtherCheckout: folder !== undefined, trusted };
  }

  dispose(): Promise<void> {
    return this.core.dispose();
  }
}
