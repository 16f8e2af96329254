export * from '@decisions/testing';
