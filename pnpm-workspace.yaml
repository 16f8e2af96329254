packages: [packages/*, apps/*, interop]
confirmModulesPurge: false
updateNotifier: false
# No dependency needs its install script; onnxruntime-node ships its CPU binary in the package.
onlyBuiltDependencies: []
ignoredBuiltDependencies: [esbuild, onnxruntime-node, protobufjs, sharp, workerd]
