// A JVMTI agent that prints, for the classes of the package `traced`, the lines that -agentlib:trace would.
// Its options are those of the trace, each item of a list between plus signs: break=+CLASS.METHOD:LINE+, and so on.

#include <jvmti.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { TEXT = 512 };

static jvmtiEnv *ti;
static const char *options;

static int is_listed(const char *option, const char *format, ...) {
  char item[TEXT];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(item, TEXT, format, arguments);
  va_end(arguments);
  const char *list = strstr(options, option);
  const char *found = list ? strstr(list, item) : NULL;
  return found && (size_t)(found - list) < strcspn(list, ",");
}

static char *dotted(char *name) {
  for (char *at = name; *at; at++) if (*at == '/') *at = '.';
  return name;
}

// A recording is short, so what JVMTI allocates here is never given back.
static char *class_name(jclass type) {
  char *signature;
  (*ti)->GetClassSignature(ti, type, &signature, NULL);
  signature[strlen(signature) - 1] = 0;
  return dotted(signature + 1);
}

static int is_traced(const char *name) { return strncmp(name, "traced.", 7) == 0; }

typedef struct { char *owner, *name, *descriptor; } Method;

static Method describe(jmethodID id) {
  Method method;
  jclass owner;
  (*ti)->GetMethodDeclaringClass(ti, id, &owner);
  (*ti)->GetMethodName(ti, id, &method.name, &method.descriptor, NULL);
  method.owner = class_name(owner);
  return method;
}

static void print(const char *event, jthread thread, const char *keys) {
  jvmtiThreadInfo info;
  if ((*ti)->GetThreadInfo(ti, thread, &info) != JVMTI_ERROR_NONE) return;
  printf("{\"event\":\"%s\",\"thread\":\"%s\"%s}\n", event, info.name, keys);
}

static void print_class(const char *event, jthread thread, jclass type) {
  char keys[TEXT];
  snprintf(keys, TEXT, ",\"class\":\"%s\"", class_name(type));
  if (is_traced(class_name(type))) print(event, thread, keys);
}

static void print_method(const char *event, jthread thread, jmethodID id, const char *format, ...) {
  Method method = describe(id);
  if (!is_traced(method.owner)) return;
  char keys[2 * TEXT];
  int length = snprintf(keys, TEXT, ",\"class\":\"%s\",\"method\":\"%s\",\"descriptor\":\"%s\"", method.owner, method.name, method.descriptor);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(keys + length, TEXT, format, arguments);
  va_end(arguments);
  print(event, thread, keys);
}

#define ON_THREAD jvmtiEnv *env, JNIEnv *jni, jthread thread
#define IN_METHOD ON_THREAD, jmethodID method
#define AT_LOCATION IN_METHOD, jlocation bci
#define CLASS_OF(object) (*jni)->GetObjectClass(jni, object)

// Stepping that is switched on before the VM is live never starts.
static void vm_init(ON_THREAD) {
  for (int event = JVMTI_EVENT_THREAD_START; event <= JVMTI_EVENT_MONITOR_CONTENDED_ENTERED; event++) {
    (*ti)->SetEventNotificationMode(ti, JVMTI_ENABLE, event, NULL);
  }
}

static void thread_start(ON_THREAD) { print("ThreadStart", thread, ""); }
static void thread_end(ON_THREAD) { print("ThreadEnd", thread, ""); }

static void file_load(jvmtiEnv *env, JNIEnv *jni, jclass redefined, jobject loader, const char *name, jobject domain,
                      jint length, const unsigned char *bytes, jint *new_length, unsigned char **new_bytes) {
  char *binary_name = dotted(strdup(name ? name : ""));
  if (is_traced(binary_name)) printf("{\"event\":\"ClassFileLoadHook\",\"class\":\"%s\"}\n", binary_name);
}

// HotSpot repeats this event for each initiating loader. A tag tells the first from the rest.
static void class_load(ON_THREAD, jclass type) {
  jlong seen = 0;
  (*ti)->GetTag(ti, type, &seen);
  (*ti)->SetTag(ti, type, 1);
  if (!seen) print_class("ClassLoad", thread, type);
}

static void class_prepare(ON_THREAD, jclass type) {
  char *owner = class_name(type);
  if (!is_traced(owner)) return;
  print_class("ClassPrepare", thread, type);
  jint count;
  jfieldID *fields;
  (*ti)->GetClassFields(ti, type, &count, &fields);
  for (int i = 0; i < count; i++) {
    char *name;
    (*ti)->GetFieldName(ti, type, fields[i], &name, NULL, NULL);
    if (!is_listed("watch=", "+%s.%s+", owner, name)) continue;
    (*ti)->SetFieldAccessWatch(ti, type, fields[i]);
    (*ti)->SetFieldModificationWatch(ti, type, fields[i]);
  }
  jmethodID *methods;
  (*ti)->GetClassMethods(ti, type, &count, &methods);
  for (int i = 0; i < count; i++) {
    jint entries = 0;
    jvmtiLineNumberEntry *lines;
    (*ti)->GetLineNumberTable(ti, methods[i], &entries, &lines);
    for (int j = 0; j < entries; j++) {
      int is_first = 1;
      for (int k = 0; k < j; k++) is_first &= lines[k].line_number != lines[j].line_number;
      if (is_first && is_listed("break=", "+%s.%s:%d+", owner, describe(methods[i]).name, lines[j].line_number)) {
        (*ti)->SetBreakpoint(ti, methods[i], lines[j].start_location);
      }
    }
  }
}

static void method_entry(IN_METHOD) {
  print_method("MethodEntry", thread, method, "");
  Method entered = describe(method);
  if (is_listed("framepop=", "+%s.%s+", entered.owner, entered.name)) (*ti)->NotifyFramePop(ti, thread, 0);
}

static void method_exit(IN_METHOD, jboolean by_exception, jvalue result) {
  print_method("MethodExit", thread, method, ",\"byException\":%s", by_exception ? "true" : "false");
}

static void frame_pop(IN_METHOD, jboolean by_exception) {
  print_method("FramePop", thread, method, ",\"byException\":%s", by_exception ? "true" : "false");
}

static void single_step(AT_LOCATION) { print_method("SingleStep", thread, method, ",\"bci\":%d", (int)bci); }
static void breakpoint(AT_LOCATION) { print_method("Breakpoint", thread, method, ",\"bci\":%d", (int)bci); }

static void exception(AT_LOCATION, jobject thrown, jmethodID catcher, jlocation catch_bci) {
  char place[TEXT] = "null,\"catchBci\":null";
  if (catcher) snprintf(place, TEXT, "\"%s.%s\",\"catchBci\":%d", describe(catcher).owner, describe(catcher).name, (int)catch_bci);
  print_method("Exception", thread, method, ",\"bci\":%d,\"exception\":\"%s\",\"catchMethod\":%s", (int)bci, class_name(CLASS_OF(thrown)), place);
}

static void exception_catch(AT_LOCATION, jobject thrown) {
  print_method("ExceptionCatch", thread, method, ",\"bci\":%d,\"exception\":\"%s\"", (int)bci, class_name(CLASS_OF(thrown)));
}

static void print_field(const char *event, jthread thread, jmethodID method, jlocation bci, jclass type, jfieldID field) {
  char *name;
  jclass owner;
  (*ti)->GetFieldName(ti, type, field, &name, NULL, NULL);
  (*ti)->GetFieldDeclaringClass(ti, type, field, &owner);
  print_method(event, thread, method, ",\"bci\":%d,\"field\":\"%s.%s\"", (int)bci, class_name(owner), name);
}

static void field_access(AT_LOCATION, jclass type, jobject object, jfieldID field) {
  print_field("FieldAccess", thread, method, bci, type, field);
}

static void field_modification(AT_LOCATION, jclass type, jobject object, jfieldID field, char letter, jvalue value) {
  print_field("FieldModification", thread, method, bci, type, field);
}

static void contended_enter(ON_THREAD, jobject lock) { print_class("MonitorContendedEnter", thread, CLASS_OF(lock)); }
static void contended_entered(ON_THREAD, jobject lock) { print_class("MonitorContendedEntered", thread, CLASS_OF(lock)); }
static void monitor_wait(ON_THREAD, jobject lock, jlong timeout) { print_class("MonitorWait", thread, CLASS_OF(lock)); }
static void monitor_waited(ON_THREAD, jobject lock, jboolean timed_out) { print_class("MonitorWaited", thread, CLASS_OF(lock)); }

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *given, void *reserved) {
  options = strdup(given ? given : "");
  jvmtiCapabilities all;
  jvmtiEventCallbacks callbacks = {
    .VMInit = vm_init, .ThreadStart = thread_start, .ThreadEnd = thread_end,
    .ClassFileLoadHook = file_load, .ClassLoad = class_load, .ClassPrepare = class_prepare,
    .MethodEntry = method_entry, .MethodExit = method_exit, .FramePop = frame_pop,
    .SingleStep = single_step, .Breakpoint = breakpoint, .Exception = exception, .ExceptionCatch = exception_catch,
    .FieldAccess = field_access, .FieldModification = field_modification,
    .MonitorContendedEnter = contended_enter, .MonitorContendedEntered = contended_entered,
    .MonitorWait = monitor_wait, .MonitorWaited = monitor_waited,
  };
  if ((*vm)->GetEnv(vm, (void **)&ti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
  (*ti)->GetPotentialCapabilities(ti, &all);
  all.can_generate_early_vmstart = all.can_generate_early_class_hook_events = 0;
  if ((*ti)->AddCapabilities(ti, &all) || (*ti)->SetEventCallbacks(ti, &callbacks, sizeof callbacks)) return JNI_ERR;
  return (*ti)->SetEventNotificationMode(ti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL) ? JNI_ERR : JNI_OK;
}
