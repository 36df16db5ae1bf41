#include "core/opencl/handle.h"

#include "core/opencl/call.h"

namespace clrun {

void release(cl_context context) { CL(clReleaseContext).status(context); }
void release(cl_command_queue queue) { CL(clReleaseCommandQueue).status(queue); }
void release(cl_device_id device) { CL(clReleaseDevice).status(device); }
void release(cl_event event) { CL(clReleaseEvent).status(event); }
void release(cl_kernel kernel) { CL(clReleaseKernel).status(kernel); }
void release(cl_mem memory) { CL(clReleaseMemObject).status(memory); }
void release(cl_program program) { CL(clReleaseProgram).status(program); }
void release(cl_sampler sampler) { CL(clReleaseSampler).status(sampler); }

}  // namespace clrun
