export { gate } from './index.ts';
