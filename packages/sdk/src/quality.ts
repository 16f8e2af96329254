export * from '@decisions/quality';
