// GitHub's answers in one run, kept so that the run can be repeated on edited files without a request.
import { Failure, type Handlers, type Output, type TablePlace } from '../core/protocol';
import { isInJournal } from '../system/journal';

export class SavedAnswers {
  /** A replay must go by this time. By a later one, checks that were still expected would seem never to have come, and the pull request to be ready. */
  readonly recordedAt = Date.now();

  private readonly answers = new Map<string, Output>();
  private readonly failed = new Set<string>();
  /** The cache is saved too, as it decides which requests are made. */
  private readonly tables = new Map<string, string>();

  readonly record = (live: Handlers): Handlers => ({
    ...live,
    gh: async (command, signal) => {
      const key = JSON.stringify(command);
      this.failed.add(key);
      const answer = await live.gh!(command, signal);
      this.answers.set(key, answer);
      if (answer.exitCode === 0) this.failed.delete(key);
      return answer;
    },
    recall: async (place, signal) => {
      const table = await live.recall!(place, signal);
      if (isSaved(place)) this.tables.set(JSON.stringify(place), table);
      return table;
    },
  });

  readonly replay = (live: Handlers): Handlers => ({
    ...live,
    gh: (command) => {
      const answer = this.answers.get(JSON.stringify(command));
      if (!answer) throw new Failure('unsupported', 'it waits for the next refresh');
      return answer;
    },
    recall: (place, signal) => this.tables.get(JSON.stringify(place)) ?? live.recall!(place, signal),
    ghPiece: undefined,
    remember: undefined, // it would put back what another run has changed since
  });

  /** For another operation that begins as the recorded one did, and may need more. */
  readonly replayOrAsk = (live: Handlers): Handlers => ({
    ...this.replay(live),
    gh: (command, signal) => {
      const answer = this.answers.get(JSON.stringify(command));
      return answer?.exitCode === 0 ? answer : live.gh!(command, signal);
    },
  });

  /** Takes an earlier run's answer to each request that has failed, and reports whether it had any. */
  fillGapsFrom(earlier: SavedAnswers): boolean {
    const gaps = this.failed.size;
    for (const key of this.failed) {
      const answer = earlier.answers.get(key);
      if (answer?.exitCode !== 0) continue;
      this.answers.set(key, answer);
      this.failed.delete(key);
    }
    return this.failed.size < gaps;
  }
}

/** A table that was filled from logs is read as it is now, as a replay cannot fetch them. */
function isSaved(place: TablePlace): boolean {
  return !isInJournal(place) && !place.isFromLogs;
}
