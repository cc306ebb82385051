// V8 compiles each function when it is first called, which is most of the time that a first read takes. Reading the
// sample while GitHub is answering gets that done. It has an instance of its own, so only the compiled code is shared.
import sample from '../../testdata/fixtures/sample/input.json';
import { Instance } from './instance';
import { type Answer, Failure, type Message, PROTOCOL_VERSION, type Reply, type Request } from './protocol';
import { type Recording, replay } from './replay';

/** Lets an answer that is ready already, and makes the rehearsal pointless, come first. */
const PAUSE_MS = 2;

export class Rehearsal {
  private awaited?: number;
  private next?: NodeJS.Timeout;

  constructor(private readonly module: WebAssembly.Module) {}

  /** Begins with the real operation's first request to GitHub. */
  sawReply({ requests }: Reply): void {
    if (this.awaited !== undefined) return;
    this.awaited = requests?.find(({ kind }) => kind === 'gh')?.id;
    if (this.awaited !== undefined) this.goOn(steps(this.module));
  }

  /** Ends with the answer to that request. */
  sawMessage(message: Message): void {
    if ('answers' in message && message.answers.some(({ id }) => id === this.awaited)) clearTimeout(this.next);
  }

  private goOn(rest: Iterator<void>): void {
    this.next = setTimeout(() => { if (!rest.next().done) this.goOn(rest); }, PAUSE_MS);
  }
}

function* steps(module: WebAssembly.Module): Generator<void> {
  const recording = sample as Recording;
  const { handlers } = replay(recording);
  const answer = ({ id, kind, params }: Request): Answer => {
    try {
      return { id, value: (handlers[kind] as (params: unknown) => unknown)(params) };
    } catch (error) {
      return { id, failure: { code: error instanceof Failure ? error.code : 'unsupported', message: '' } };
    }
  };
  const instance = new Instance(module);
  const send = (message: Message): Request[] | undefined => (JSON.parse(instance.handle(JSON.stringify(message))) as Reply).requests;
  for (let requests = send({ start: { ...recording.call, protocol: PROTOCOL_VERSION, memory: {} } }); requests; requests = send({ answers: requests.map(answer) })) yield;
}
