// One instance of the WASM module. The shim is JavaScript because node:wasi can crash the whole process.
import { ConsoleStdout, File, OpenFile, WASI } from '@bjorn3/browser_wasi_shim';
import { messageOf } from './protocol';

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(size: number): number;
  handle(): bigint;
}

export class Instance {
  private readonly exports: Exports;
  private firstComplaint = '';

  constructor(module: WebAssembly.Module) {
    const output = ConsoleStdout.lineBuffered((line) => { this.firstComplaint ||= line; });
    const wasi = new WASI([], [], [new OpenFile(new File([])), output, output], { debug: false });
    // The shim takes randomness from a global that Node 18 lacks, and then falls back to Math.random: enough to seed maps.
    const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport });
    this.exports = instance.exports as unknown as Exports;
    wasi.initialize({ exports: this.exports });
  }

  get memoryBytes(): number {
    return this.exports.memory.buffer.byteLength;
  }

  /** After this throws, the instance may still answer, but must not be used. */
  handle(message: string): string {
    const { exports } = this;
    try {
      const size = Buffer.byteLength(message);
      const address = exports.reserve(size) >>> 0;
      if (address !== 0) Buffer.from(exports.memory.buffer, address, size).write(message);
      const reply = exports.handle();
      return Buffer.from(exports.memory.buffer, Number(reply >> 32n), Number(reply & 0xffffffffn)).toString();
    } catch (error) {
      const cause = this.firstComplaint.includes('out of memory') ? 'it ran out of memory, which is capped at 512 MiB' : this.firstComplaint;
      throw new Error(cause || messageOf(error), { cause: error });
    }
  }
}
