import { DART } from './dart.js';
import { DOTNET_TOOLS } from './dotnet.js';
import { ELIXIR } from './elixir.js';
import { GO_TOOLS } from './go.js';
import { INFRASTRUCTURE } from './infrastructure.js';
import { JAVASCRIPT } from './javascript.js';
import { JVM } from './jvm.js';
import { NATIVE } from './native.js';
import { PHP } from './php.js';
import { PYTHON } from './python.js';
import { RUBY } from './ruby.js';
import { RUST } from './rust.js';
import { SWIFT_TOOLS } from './swift.js';
import type { Tool, ToolTable } from './types.js';

export const TOOL_TABLES: ToolTable[] = [
  JAVASCRIPT,
  PYTHON,
  GO_TOOLS,
  RUST,
  JVM,
  DOTNET_TOOLS,
  RUBY,
  PHP,
  ELIXIR,
  SWIFT_TOOLS,
  DART,
  NATIVE,
  INFRASTRUCTURE,
];

export function toolsOf(program: string): Tool[] {
  const table = TOOL_TABLES.find((table) => Object.hasOwn(table, program));
  return table ? [table[program] ?? []].flat() : [];
}
