// Objects in the shape of Copilot's, for the tests that run without VS Code.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { ReviewService } from '../../copilot/service';
import { copyThreads } from '../../copilot/threads';
import type { Handlers, ReviewEnd, ReviewFile, Span } from '../../core/protocol';

export function span(startLine: number, startCharacter: number, endLine: number, endCharacter: number): Span {
  return { start: { line: startLine, character: startCharacter }, end: { line: endLine, character: endCharacter } };
}

/** A comment as the review agent makes it: on its last line, with an edit that takes in the line end. */
export function agentComment(file: string, lines: number | [number, number], body: string, suggestions: string[] = [], text = fs.readFileSync(file, 'utf8')): object {
  const [start, end] = typeof lines === 'number' ? [lines, lines] : lines;
  const last = text.split('\n')[end - 1] ?? '';
  return {
    uri: { scheme: 'file', authority: '', path: decodeURIComponent(pathToFileURL(file).pathname) },
    range: span(end - 1, last.length - last.trimStart().length, end - 1, last.length),
    body: { value: body }, kind: 'bug', severity: 'medium', document: { _text: text }, request: { source: 'githubReviewAgent', messageId: 'review-1' },
    suggestion: { markdown: '', edits: suggestions.map((newText) => ({ range: span(start - 1, 0, end, 0), newText })) },
  };
}

export class FakeCopilot {
  readonly service = { _commentController: { id: 'github-copilot-review' }, _comments: [] as { comment: object; thread: object }[] };
  /** What the search starts from. */
  root: unknown = { _instantiationService: { _servicesToMaybeDispose: new Set([this.service]) } };
  readonly reviewed: ReviewFile[][] = [];
  /** Returns comments, or how the review ended otherwise. */
  review: (files: ReviewFile[]) => object[] | ReviewEnd = () => [];

  private readonly access = new ReviewService(() => ({ version: '0.67.0', roots: () => ({ api: this.root }) }));

  add(...comments: object[]): void {
    this.service._comments.push(...comments.map((comment) => ({ comment, thread: {} })));
  }

  readonly handlers = (): Handlers => ({
    ...this.access.handlers(),
    discard: ({ handle }) => {
      const thread = this.access.threadOf(handle);
      this.service._comments = this.service._comments.filter((entry) => entry.thread !== thread);
      return true;
    },
    review: async ({ files }) => {
      this.reviewed.push(files);
      const result = this.review(files);
      return Array.isArray(result) ? { type: 'success', dump: await copyThreads(result.map((comment) => ({ comment }))) } : result;
    },
  });
}
