package java.lang;

class ClassLoader {
    // Enough for the demos that fill Metaspace. A defined class has no members, and is never unloaded.
    static final int METASPACE_BYTES = 1024, HEAP_BYTES = 112;
    static final ClassLoader SYSTEM = new ClassLoader();
    static int defined;
    static ClassLoader getSystemClassLoader() { return SYSTEM; }
    ArrayList<Object> classes = new ArrayList<>();
    ClassLoader() {}
    ClassLoader(ClassLoader parent) {}
    Class defineClass(byte[] code, int from, int length) { return defineClass(null, code, from, length); }
    Class defineClass(String name, byte[] code, int from, int length) {
        Vm.addMetadata(METASPACE_BYTES);
        defined++;
        classes.add(new byte[HEAP_BYTES]);
        return Object.class;
    }
}
final class StackTraceElement {
    String text;
    StackTraceElement(String text) { this.text = text; }
    private String method() { return text.substring(0, text.indexOf('(')); }
    String getClassName() { return method().substring(0, method().lastIndexOf('.')); }
    String getMethodName() { return method().substring(method().lastIndexOf('.') + 1); }
    int getLineNumber() { return Integer.parseInt(text.substring(text.lastIndexOf(':') + 1, text.length() - 1)); }
    String toString() { return text; }
}

package jdk.internal.org.objectweb.asm;

interface Opcodes {
    int V1_1 = 3 << 16 | 45, V1_5 = 49, V1_6 = 50, V1_7 = 51, V1_8 = 52, V11 = 55, V17 = 61, V21 = 65;
    int ACC_PUBLIC = 1, ACC_STATIC = 8, ACC_FINAL = 16, ACC_SUPER = 32, ALOAD = 25, RETURN = 177, INVOKESPECIAL = 183;
}
final class MethodVisitor {
    Object code = new byte[400];
    void visitCode() {}
    void visitInsn(int opcode) {}
    void visitVarInsn(int opcode, int variable) {}
    void visitMethodInsn(int opcode, String owner, String name, String descriptor) {}
    void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {}
    void visitMaxs(int stack, int locals) {}
    void visitEnd() {}
}
final class ClassWriter {
    static final int COMPUTE_MAXS = 1, COMPUTE_FRAMES = 2;
    Object constantPool = new byte[1800];
    ClassWriter(int flags) {}
    void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {}
    MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) { return new MethodVisitor(); }
    void visitEnd() {}
    byte[] toByteArray() { return new byte[64]; }
}

package net.sf.cglib.proxy;

interface MethodInterceptor { Object intercept(Object target, Object method, Object[] arguments, Object proxy); }
final class Enhancer {
    // What cglib 3.3 takes for one subclass of an empty class on JDK 8.
    // It gives an instance of the superclass itself, so the interceptor is never called.
    static final int METASPACE_BYTES = 8800, HEAP_BYTES = 4500, GARBAGE_K = 240;
    static ArrayList<Object> classes;
    boolean useCache = true;
    Class parent = Object.class;
    void setSuperclass(Class fresh) { parent = fresh; }
    void setCallback(MethodInterceptor callback) {}
    void setClassLoader(ClassLoader loader) {}
    void setUseCache(boolean on) { useCache = on; }
    Object create() {
        if (classes == null) classes = new ArrayList<>();
        if (!useCache || classes.isEmpty()) {
            for (int i = 0; i < GARBAGE_K / 3; i++) { byte[] scratch = new byte[3 * 1024]; }
            Vm.addMetadata(METASPACE_BYTES);
            ClassLoader.defined++;
            classes.add(new byte[HEAP_BYTES]);
        }
        return parent.newInstance();
    }
}
