// One VS Code window as the core's host: what each operation is allowed to ask for.
import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { type ReviewInput, type ReviewResult, Reviews } from '../copilot/reviews';
import { ReviewService } from '../copilot/service';
import { builtFiles, Core } from '../core/core';
import type { Environment, Handlers, Operation, Options, Result } from '../core/protocol';
import { Turns } from '../core/waiting';
import { Programs } from '../system/programs';
import { writeStore } from '../system/store';
import { environmentOf, readingHandlers } from '../system/system';
import { discardHandler, findCopilot, reviewHandlers } from './copilot';
import { applyEdits, unsavedText } from './documents';
import { gitApi } from './git';
import type { Texts } from './texts';

const MAX_LOG_LINES = 500;
const DEFAULT_REVIEW_SECONDS = 300;
const MAX_REVIEW_SECONDS = 86_400;

export interface Caller {
  signal?: AbortSignal;
  tokens?: vscode.LanguageModelToolTokenizationOptions;
  options?: Options;
}

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('reviewReader');
}

export class Window {
  readonly debugLog: string[] = [];
  readonly programs: Programs;
  /** Called, and awaited, after an operation that may have changed the stored comments or their lines. */
  afterChange: () => Promise<void> = () => Promise.resolve();

  private readonly id = randomUUID();
  private readonly core: Core;
  private readonly service = new ReviewService(findCopilot);
  private readonly reviews = new Reviews();
  /** Each write must see what the one before it did. */
  private readonly writes = new Turns(1);

  constructor(dist: string, private readonly texts: Texts) {
    this.core = new Core({ ...builtFiles(dist), log: this.log });
    this.programs = new Programs({ ghPath: () => settings().get('ghPath'), gitPath: () => gitApi()?.git.path, log: this.log });
  }

  readonly log = (line: string): void => {
    this.debugLog.push(`${new Date().toISOString()} ${line}`);
    this.debugLog.splice(0, this.debugLog.length - MAX_LOG_LINES);
  };

  /** Runs an operation that changes nothing. */
  ask<Value>(operation: Operation, input: unknown, caller: Caller = {}): Promise<Result<Value>> {
    return this.run(operation, input, { ...caller, options: { ...caller.options, review: this.reviews.news } }, {});
  }

  change<Value>(operation: 'apply' | 'resolve' | 'dump', input: unknown, caller: Caller = {}): Promise<Result<Value>> {
    const abilities: Handlers = {
      apply: { edit: applyEdits },
      resolve: { writeStore, ghWrite: this.programs.ghWrite, discard: discardHandler(this.service) },
      dump: { writeStore },
    }[operation];
    return this.writes.take(() => this.run<Value>(operation, input, caller, abilities), caller.signal).finally(this.afterChange);
  }

  async review(input: ReviewInput, caller: Caller): Promise<Result<ReviewResult>> {
    await this.ask('checkReview', input); // bad input must not wait its turn, or fail with nobody listening
    return this.reviews.start(input, (onSent, signal) => {
      const seconds = Number(settings().get('reviewTimeoutSeconds'));
      const abilities = { writeStore, ...reviewHandlers(this.texts, seconds > 0 ? Math.ceil(Math.min(seconds, MAX_REVIEW_SECONDS)) : DEFAULT_REVIEW_SECONDS, onSent) };
      return this.run<ReviewResult>('review', input, signal ? caller : {}, abilities).finally(this.afterChange);
    }, caller.signal ?? new AbortController().signal);
  }

  /** The only write is the state's note of comments that were discarded in Copilot's panel. */
  panel<Value>(): Promise<Result<Value>> {
    return this.run('panel', {}, {}, { writeStore });
  }

  async environment(): Promise<Environment> {
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    const nested = gitApi()?.repositories.map(({ rootUri }) => rootUri.fsPath).sort() ?? [];
    return { ...await environmentOf(folders.map(({ name, uri }) => ({ name, path: uri.fsPath })), nested, process.env), window: this.id };
  }

  dispose(): Promise<void> {
    return this.core.dispose();
  }

  private async run<Value>(operation: Operation, input: unknown, { signal, tokens, options }: Caller, abilities: Handlers): Promise<Result<Value>> {
    const started = performance.now();
    const handlers: Handlers = { ...readingHandlers(this.programs, unsavedText), ...this.service.handlers(), ...abilities };
    if (tokens) handlers.countTokens = ({ text }) => tokens.countTokens(text);
    const tokenBudget = tokens && Number.isFinite(tokens.tokenBudget) ? Math.floor(tokens.tokenBudget) : undefined;
    const call = { operation, input, options: { ...options, tokenBudget }, environment: await this.environment() };
    return this.core.run<Value>(call, handlers, signal).finally(() => {
      if (operation !== 'panel') this.log(`${operation} took ${Math.round(performance.now() - started)} ms`);
    });
  }
}
