export { type ChatOptions, type ChatProvider, chat } from './chat';
