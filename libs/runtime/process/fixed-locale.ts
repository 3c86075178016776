/** A time zone and a UTF-8 locale under which a command prints the same on every machine. */
export const FIXED_LOCALE = { TZ: 'UTC', LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };
