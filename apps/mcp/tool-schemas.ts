import type * as z from 'zod';

const DIALECT = { $schema: 'https://json-schema.org/draft/2020-12/schema' };

/** The SDK declares draft 7, which clients need not support. Our schemas mean the same in 2020-12, which they must. */
export function toolSchemas<Input extends z.ZodType, Output extends z.ZodType>(
  input: Input,
  output: Output,
): { inputSchema: Input; outputSchema: Output } {
  return { inputSchema: input.meta(DIALECT), outputSchema: output.meta(DIALECT) };
}
