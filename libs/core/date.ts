/** Today in UTC, as YYYY-MM-DD. A check that reads it declares `date` among its inputs. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}
