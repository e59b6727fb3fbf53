/** Our entries in a JSON file of the shape `{ hooks: { <event>: [{ matcher, hooks: [<handler>] }] } }`. */
import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../config/validate.js';
import { plural } from '../text/plain.js';
import { peekObject } from './files.js';
import { hookNameOf } from './hook-command.js';
import { appendAt, readObject, removeAt, replaceAt, withRootObject } from './json-text.js';
import type { FileEdit } from './types.js';

export interface Hook {
  event: string;
  matcher?: string;
  /** What the glue is told to do: `before-shell`. */
  name: string;
  /** In seconds. */
  timeout: number;
  async?: true;
}

export type CommandFor = (hookName: string) => string;

/** A handler found in a file, ours or not. */
export interface Handler {
  event: string;
  matcher: unknown;
  fields: Record<string, unknown>;
  /** Set on ours. */
  name: string | undefined;
  groupIndex: number;
  index: number;
  isAlone: boolean;
}

/** New groups go last and old ones are mended where they stand, since an agent may tie its trust to a position. */
export function hooksEdit(file: string, hooks: Hook[], commandFor: CommandFor): FileEdit {
  return {
    file,
    purpose: plural(hooks.length, 'hook'),
    add(text) {
      const cleared = removeHandlers(withRootObject(text), (handlers) => findSurplus(handlers, hooks));
      return hooks.reduce((draft, hook) => putHook(draft, hook, commandFor), withRootObject(cleared));
    },
    remove: (text) => removeHandlers(text, (handlers) => handlers.find((handler) => handler.name)),
  };
}

function groupFor({ matcher, name, timeout, async }: Hook, commandFor: CommandFor) {
  const handler = { type: 'command', command: commandFor(name), timeout, ...(async && { async }) };
  return { ...(matcher && { matcher }), hooks: [handler] } as const;
}

export function listHandlers(text: string | undefined): Handler[] {
  return handlersIn(eventsIn(text) ?? {});
}

/** For a look at a file that may be missing or damaged. */
export function peekHandlers(file: string): Handler[] {
  const { hooks } = peekObject(file);
  return isRecord(hooks) ? handlersIn(hooks) : [];
}

function handlersIn(events: Record<string, unknown>): Handler[] {
  return Object.entries(events).flatMap(([event, groups]) =>
    listOf(groups).flatMap((group, groupIndex) => {
      if (!isRecord(group)) return [];
      return listOf(group.hooks).flatMap((fields, index, all) => {
        if (!isRecord(fields)) return [];
        const name = hookNameOf(fields.command);
        return { event, matcher: group.matcher, fields, name, groupIndex, index, isAlone: all.length === 1 };
      });
    }),
  );
}

function putHook(text: string, hook: Hook, commandFor: CommandFor): string {
  const group = groupFor(hook, commandFor);
  const present = listHandlers(text).find((handler) => serves(handler, hook));
  if (present) {
    const groupPath = ['hooks', hook.event, present.groupIndex];
    if (present.matcher !== hook.matcher) return replaceAt(text, groupPath, group);
    const [handler] = group.hooks;
    return isDeepStrictEqual(present.fields, handler)
      ? text
      : replaceAt(text, [...groupPath, 'hooks', present.index], handler);
  }
  const events = eventsIn(text);
  if (!events) return appendAt(text, [], { [hook.event]: [group] }, 'hooks');
  if (events[hook.event] === undefined) return appendAt(text, ['hooks'], [group], hook.event);
  if (!Array.isArray(events[hook.event])) throw new Error(`expected a list at hooks.${hook.event}`);
  return appendAt(text, ['hooks', hook.event], group);
}

/** A group that we share with another tool keeps its matcher, so it serves only if that is the right one. */
function serves(handler: Handler, hook: Hook): boolean {
  return (
    handler.event === hook.event && handler.name === hook.name && (handler.isAlone || handler.matcher === hook.matcher)
  );
}

/** One of ours that is a duplicate, or that this version no longer has. */
function findSurplus(handlers: Handler[], hooks: Hook[]): Handler | undefined {
  const kept = hooks.map((hook) => handlers.find((handler) => serves(handler, hook)));
  return handlers.find((handler) => handler.name && !kept.includes(handler));
}

function removeHandlers(
  text: string | undefined,
  next: (handlers: Handler[]) => Handler | undefined,
): string | undefined {
  const handler = next(listHandlers(text));
  if (text === undefined || !handler) return text;
  const groupPath = ['hooks', handler.event, handler.groupIndex];
  return removeHandlers(removeAt(text, handler.isAlone ? groupPath : [...groupPath, 'hooks', handler.index]), next);
}

function eventsIn(text: string | undefined): Record<string, unknown> | undefined {
  const { hooks } = readObject(text);
  if (hooks === undefined || isRecord(hooks)) return hooks;
  throw new Error('expected an object at hooks');
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
