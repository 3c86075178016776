import * as z from 'zod';

// PLACEHOLDER
export const receiptsSettings = z.strictObject({});
