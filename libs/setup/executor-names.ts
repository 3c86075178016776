export const CHECK_EXECUTOR = 'verigraph:check';
export const VERIFY_EXECUTOR = 'verigraph:verify';
