// The steps that several targets' pipelines have in common.
#pragma once

#include "common/pipeline.h"

namespace chip::passes {

// Tunes the kernel or adds the memory checker if the job asks for it, and gives it the launch's
// arguments.
void fitToLaunch(Pipeline& pipeline);

// Replaces the operations that a SPIR-V driver lacks.
void emulateMissingFeatures(Pipeline& pipeline);

// Lets threads wait for each other where a SPIR-V driver runs them in an order of its own.
void ensureProgress(Pipeline& pipeline);

// Makes every thread reach each barrier, with warp operations going through shared memory.
void convergeWithoutSubGroups(Pipeline& pipeline);

// Serves a launch that the device could not take as it is. Barriers are convergent by now.
void fitToDevice(Pipeline& pipeline);

// Leaves only what the translator turns into valid SPIR-V.
void finishSpirv(Pipeline& pipeline);

}  // namespace chip::passes
