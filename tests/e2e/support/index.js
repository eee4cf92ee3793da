export * from './paths.js';
export * from './process.js';
export * from './sandbox.js';
export * from './server.js';
export * from './wait.js';
