// What the table says about a tool.
import type { Operation } from '../core/protocol';
import type { Job } from './job';

/**
 * The part of JSON Schema that every client takes. `type` is never a list, which breaks Copilot's converter for Gemini
 * models. Copilot turns a number into a string where one is asked for, and a null into 0, so no `minimum` is above 0.
 */
export interface Schema {
  type: 'string' | 'integer' | 'boolean' | 'array' | 'object';
  description?: string;
  enum?: string[];
  minimum?: 0;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

const DIRECTORY: Schema = {
  type: 'string',
  description: 'The absolute path of your working directory. If that is a linked git worktree, pass it in every call.',
};

export interface Tool extends Work {
  /** Its id in VS Code. */
  name: string;
  /** What VS Code's chat calls it, if that is not its key in the table. */
  referenceName?: string;
  title: string;
  icon: string;
  /** For people. */
  summary: string;
  /** For the model. A client may defer a tool until a search finds it, so the first sentence has the words that a model would search for. */
  description: string;
  inputs: Record<string, Schema>;
  required?: string[];
  /** Another job takes the tool's place when one input has a certain value. */
  variant?: Work & { input: string; value: string };
  /** Set if it overwrites or takes away something of the user's, rather than only adding. */
  isDestructive?: boolean;
  /** What is said in place of the above where there is no editor. */
  headless?: Partial<Pick<Tool, 'title' | 'description' | 'inputs' | 'only'>>;
  /** The one value that an input may have, which is also its default. */
  only?: { input: string; value: string };
}

/** A job that a person may have to confirm. */
export interface Work extends Job {
  /** Shown while it runs. */
  doing: string;
  /** The text of its row in chat. */
  row: (input: Record<string, unknown>) => string;
  confirmation?: {
    /** Takes the tool's input, and returns a Confirmation or an EditPreview, whose Markdown is empty if there is nothing to confirm. */
    operation: Operation;
    title: string;
    /** Set if the preview can demand a person although confirmations are off. */
    mayInsist?: true;
  };
}

export function workFor<T extends Job>(job: T & Pick<Tool, 'variant'>, input: unknown): T | Work {
  const { variant } = job;
  return variant && (input as Record<string, unknown> | undefined)?.[variant.input] === variant.value ? variant : job;
}

/** The clients take `directory` off the input, so the core never sees it. */
export function schemaOf({ inputs, required }: Tool): Schema {
  return { type: 'object', properties: { ...inputs, directory: DIRECTORY }, ...required && { required } };
}
