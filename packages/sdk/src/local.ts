export * from '@decisions/local';
