// HotSpot's side of the agent benchmarks. With the option stress2 or stress3 it does in its callbacks what the stress
// agent does: counts the event, and asks for the names of its thread, class and method. It also implements the natives
// of Swapping.java.

#include <jvmti.h>
#include <stdlib.h>
#include <string.h>

static jvmtiEnv *ti;
static int level;
static volatile long events;
static jvmtiClassDefinition bodies[2];

static void release(void *memory) { (*ti)->Deallocate(ti, memory); }

static void resolve(JNIEnv *jni, jthread thread, jmethodID method) {
  jvmtiThreadInfo info;
  jclass owner;
  char *signature, *name, *descriptor;
  events++;
  if ((*ti)->GetThreadInfo(ti, thread, &info) || (*ti)->GetMethodDeclaringClass(ti, method, &owner) ||
      (*ti)->GetClassSignature(ti, owner, &signature, NULL) || (*ti)->GetMethodName(ti, method, &name, &descriptor, NULL)) {
    return;
  }
  release(info.name);
  release(signature);
  release(name);
  release(descriptor);
}

static void on_method_entry(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method) { resolve(jni, thread, method); }

static void on_method_exit(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jboolean thrown, jvalue result) {
  resolve(jni, thread, method);
}

static void on_step(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jlocation bci) {
  resolve(jni, thread, method);
}

static void on_init(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
  if (level >= 2) (*ti)->SetEventNotificationMode(ti, JVMTI_ENABLE, JVMTI_EVENT_METHOD_ENTRY, NULL);
  if (level >= 2) (*ti)->SetEventNotificationMode(ti, JVMTI_ENABLE, JVMTI_EVENT_METHOD_EXIT, NULL);
  if (level >= 3) (*ti)->SetEventNotificationMode(ti, JVMTI_ENABLE, JVMTI_EVENT_SINGLE_STEP, NULL);
}

JNIEXPORT void JNICALL Java_Swapping_define(JNIEnv *jni, jclass self, jint index, jclass type, jbyteArray bytes) {
  jint length = (*jni)->GetArrayLength(jni, bytes);
  jbyte *copy = malloc(length);
  (*jni)->GetByteArrayRegion(jni, bytes, 0, length, copy);
  bodies[index] = (jvmtiClassDefinition){(*jni)->NewGlobalRef(jni, type), length, (unsigned char *)copy};
}

JNIEXPORT void JNICALL Java_Swapping_swap(JNIEnv *jni, jclass self, jint index) {
  if ((*ti)->RedefineClasses(ti, 1, &bodies[index])) (*jni)->FatalError(jni, "The redefinition was refused.");
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
  level = options && strncmp(options, "stress", 6) == 0 ? atoi(options + 6) : 0;
  jvmtiCapabilities needed = {
    .can_generate_method_entry_events = level >= 2,
    .can_generate_method_exit_events = level >= 2,
    .can_generate_single_step_events = level >= 3,
    .can_redefine_classes = 1,
  };
  jvmtiEventCallbacks callbacks = {.VMInit = on_init, .MethodEntry = on_method_entry, .MethodExit = on_method_exit, .SingleStep = on_step};
  if ((*vm)->GetEnv(vm, (void **)&ti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
  if ((*ti)->AddCapabilities(ti, &needed) || (*ti)->SetEventCallbacks(ti, &callbacks, sizeof callbacks)) return JNI_ERR;
  return (*ti)->SetEventNotificationMode(ti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL) ? JNI_ERR : JNI_OK;
}
